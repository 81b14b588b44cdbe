#include "core/model/evidence/training_input.hpp"

#include "core/base/number_text.hpp"
#include "core/model/evidence/photo_response.hpp"
#include "core/stats/median.hpp"

#include <opencv2/core.hpp>

namespace ti {
namespace {

constexpr double kUsualLevel = 112;
/// Augmentation and padding give training sets more contrast than plain photos, so the estimated std is this share of
/// the true one, give or take a fifth.
constexpr double kUsualUnderestimate = 0.88;
constexpr double kDeviationSpread = 0.2;
/// The fit error is under 0.04 for a layer's own BatchNorm, and 0.7 or more for another layer's.
constexpr double kMostFitError = 0.2;

struct LiveFilter {
    const StemFilter* filter;
    PhotoResponse response;
};

/// Weight decay leaves some filters dead, and their statistics are then only rounding error.
std::vector<LiveFilter> liveFiltersOf(const Stem& stem) {
    constexpr double kDeadShare = 1e-6;
    const std::vector<PhotoResponse> responses = responsesToPhotos(stem);
    const double strongest = std::ranges::max(responses, {}, &PhotoResponse::variance).variance;
    std::vector<LiveFilter> live;
    for (std::size_t at = 0; at < responses.size(); ++at)
        if (responses[at].variance > kDeadShare * strongest && stem.filters[at].variance > 0)
            live.push_back({&stem.filters[at], responses[at]});
    return live;
}

/// Solves for the input's channel means. A filter's mean output is the sum of its weights times those means.
void fitMeans(TrainingInput& input, const Stem& stem, const std::vector<LiveFilter>& live) {
    const int rows = static_cast<int>(live.size());
    const int unknowns = static_cast<int>(stem.channels);
    cv::Mat1d sums(rows, unknowns);
    cv::Mat1d outputs(rows, 1);
    for (int row = 0; row < rows; ++row) {
        const StemFilter& filter = *live[row].filter;
        for (int c = 0; c < unknowns; ++c)
            sums(row, c) = stem.sumOf(filter, c) / std::sqrt(filter.variance);
        outputs(row) = (filter.mean - filter.bias) / std::sqrt(filter.variance);
    }
    cv::Mat1d means;
    cv::solve(sums, outputs, means, cv::DECOMP_SVD);
    for (int c = 0; c < 3; ++c)
        input.means[c] = means(std::min(c, unknowns - 1));
    input.fitError = cv::norm(sums * means - outputs) / std::sqrt(std::max(rows - unknowns, 1));
    if (unknowns == 3) {
        const cv::Mat1d spread((sums.t() * sums).inv(cv::DECOMP_SVD));
        input.hueError = input.fitError * std::sqrt(std::abs(spread(0, 0) + spread(2, 2) - 2 * spread(0, 2)));
    }
}

/// Estimates what the pixels were divided by, from the quarter of the filters that respond most to smooth areas. Edge
/// filters are left out, since their response depends on how sharp the images were.
double fitDeviation(std::vector<LiveFilter> live) {
    constexpr std::size_t kFewestFilters = 3;
    std::ranges::sort(live, std::greater(), [](const LiveFilter& one) { return one.response.smoothShare; });
    live.resize(std::min(live.size(), std::max(kFewestFilters, live.size() / 4)));
    std::vector<double> deviations;
    for (const LiveFilter& one : live)
        deviations.push_back(std::sqrt(one.response.variance / one.filter->variance));
    return medianOf(deviations) / kUsualUnderestimate;
}

/// The prior on mean brightness. Most datasets are photos, but documents are nearly white and digits nearly black.
double densityOfLevel(double level) {
    constexpr double kPhotoShare = 0.8;
    constexpr double kPhotoSpread = 18;
    const double anywhere = level > 0 && level < kWhite ? 1 / kWhite : 0;
    return kPhotoShare * densityAround(level, kUsualLevel, kPhotoSpread) + (1 - kPhotoShare) * anywhere;
}

/// The prior on mean red minus mean blue: about 12 levels for photos, far more for faces, and anything for other data.
double densityOfHue(double redLessBlue, double error) {
    constexpr double kPhotoShare = 0.6;
    constexpr double kPhotoHue = 14;
    constexpr double kPhotoSpread = 6;
    constexpr double kOtherHue = 6;
    constexpr double kOtherSpread = 22;
    return kPhotoShare * densityAround(redLessBlue, kPhotoHue, std::hypot(kPhotoSpread, error)) +
           (1 - kPhotoShare) * densityAround(redLessBlue, kOtherHue, std::hypot(kOtherSpread, error));
}

} // namespace

std::optional<TrainingInput> TrainingInput::of(const Stem& stem) {
    if (!stem.hasStatistics)
        return std::nullopt;
    const std::vector<LiveFilter> live = liveFiltersOf(stem);
    // Running means of 0 fit any filters. They come from a BatchNorm that has seen no data, or that follows another.
    constexpr double kRoundingOfMeans = 1e-4;
    const auto hasNoMean = [](const LiveFilter& one) {
        return std::abs(one.filter->mean) < kRoundingOfMeans * std::sqrt(one.filter->variance);
    };
    if (std::ssize(live) < stem.channels || std::ranges::all_of(live, hasNoMean))
        return std::nullopt;
    TrainingInput input{.deviation = fitDeviation(live), .channels = stem.channels};
    fitMeans(input, stem, live);
    input.hueError = stem.channelsMayBeReordered ? kWhite : input.hueError * input.deviation;
    return input.fitError < kMostFitError && std::isnormal(input.deviation) ? std::optional(input) : std::nullopt;
}

double TrainingInput::likelihoodUnder(const InputGuess& guess) const {
    if (guess.recipe == nullptr) {
        // A uniform density over six decades of scale, and over the brightness and hue that an unknown recipe allows.
        constexpr double kAnyInput = 1 / 14.0 / (2 * kWhite) / 100;
        return kAnyInput;
    }
    const Scaling& scaling = guess.recipe->scaling;
    const Triple levels{scaling.level(0, means[0]), scaling.level(1, means[1]), scaling.level(2, means[2])};
    const double hue = guess.order == ChannelOrder::Rgb ? levels[0] - levels[2] : levels[2] - levels[0];
    return densityAround(std::log(deviation / averageOf(scaling.deviation)), 0, kDeviationSpread) *
           densityOfLevel(averageOf(levels)) * densityOfHue(hue, hueError);
}

Scaling TrainingInput::measuredScaling() const {
    return Scaling::uniform(kUsualLevel - averageOf(means) * deviation, deviation);
}

std::string TrainingInput::sentence() const {
    return fmt::format("The first BatchNorm's statistics show that in training the input had the means {}, and a "
                       "spread like that of 0..255 pixels divided by about {}.",
                       numbersText(std::span(means).first(channels), 2), numberText(deviation, 3));
}

} // namespace ti
