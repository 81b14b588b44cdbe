#include "core/model/evidence/filter_clues.hpp"

#include "core/base/number_text.hpp"
#include "core/model/evidence/photo_response.hpp"
#include "core/stats/median.hpp"

#include <opencv2/core.hpp>

#include <numeric>

namespace ti {
namespace {

/// The filters that are not dead, each with the std of its response to photos.
std::vector<std::pair<const StemFilter*, double>> workingFiltersOf(const Stem& stem) {
    // A transformer has hundreds of filters, but this many already give all the evidence.
    constexpr std::size_t kMostFiltersWeighed = 128;
    constexpr double kDeadShare = 1e-4;
    Stem first = stem;
    first.filters.resize(std::min(stem.filters.size(), kMostFiltersWeighed));
    const std::vector<PhotoResponse> responses = responsesToPhotos(first);
    const double strongest = std::ranges::max(responses, {}, &PhotoResponse::variance).variance;
    std::vector<std::pair<const StemFilter*, double>> working;
    for (std::size_t at = 0; at < responses.size(); ++at)
        if (responses[at].variance > kDeadShare * strongest)
            working.emplace_back(&stem.filters[at], std::sqrt(responses[at].variance));
    return working;
}

/// How much stronger a filter's edge response is in the first channel than in the third, from -1 to 1.
std::optional<double> firstChannelLeadOf(const Stem& stem, const StemFilter& filter) {
    Triple squares{};
    for (Index c = 0; c < 3; ++c) {
        const double mean = stem.sumOf(filter, c) / static_cast<double>(stem.taps());
        for (const double weight : stem.plane(filter, c))
            squares[c] += (weight - mean) * (weight - mean);
    }
    const double all = squares[0] + squares[1] + squares[2];
    return all > 0 ? std::optional((std::sqrt(squares[0]) - std::sqrt(squares[2])) / std::sqrt(all)) : std::nullopt;
}

/// The absolute z-score of the correlation between the weights of a filter that are `distance` apart.
double correlationZScore(const Stem& stem, std::size_t distance) {
    double sum = 0;
    double squares = 0;
    for (const StemFilter& filter : stem.filters) {
        const std::vector<double>& weights = filter.weights;
        const double energy = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
        for (std::size_t at = 0; at < weights.size() && energy > 0; ++at) {
            const double product = weights[at] * weights[(at + distance) % weights.size()] / energy;
            sum += product;
            squares += product * product;
        }
    }
    return squares > 0 ? std::abs(sum) / std::sqrt(squares) : 0;
}

} // namespace

bool looksUntrained(const Stem& stem) {
    // Random weights exceed this z-score once in 15,000 times.
    constexpr double kBeyondChance = 4;
    const double betweenChannels = correlationZScore(stem, stem.taps());
    const double betweenNeighbours = correlationZScore(stem, 1);
    return stem.channels == 3 && std::max(betweenChannels, betweenNeighbours) < kBeyondChance;
}

std::optional<std::string> weighEdgeColours(Beliefs& beliefs, const Stem& stem) {
    // Red is stronger than blue by 0.11, give or take 0.05, in 35 of 36 measured models. The exception was fine-tuned
    // on the other channel order.
    constexpr double kUsualLead = 0.11;
    constexpr double kLeadSpread = 0.05;
    constexpr double kExceptionShare = 0.03;
    constexpr std::size_t kFewestFilters = 4;
    if (stem.channels != 3 || stem.channelsMayBeReordered)
        return std::nullopt;
    std::vector<double> leads;
    for (const auto& [filter, size] : workingFiltersOf(stem))
        if (const std::optional<double> lead = firstChannelLeadOf(stem, *filter))
            leads.push_back(*lead);
    if (leads.size() < kFewestFilters)
        return std::nullopt;
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(leads, mean, deviation);
    const double lead = mean[0];
    const double error = deviation[0] / std::sqrt(leads.size());
    const double spread = std::hypot(kLeadSpread, error);
    beliefs.weigh([&](const InputGuess& guess) {
        const double ofRed = guess.order == ChannelOrder::Rgb ? lead : -lead;
        return densityAround(ofRed, kUsualLead, spread) + kExceptionShare * densityAround(ofRed, -kUsualLead, spread);
    });
    if (std::abs(lead) < std::max(error, kLeadSpread / 2))
        return "The first layer's filters weigh the first and third channel alike, which does not show their order.";
    return fmt::format("The first layer finds edges more in the {} channel than in the {}. Networks learn to weigh red "
                       "above blue, which suggests {}.",
                       lead > 0 ? "first" : "third", lead > 0 ? "third" : "first", lead > 0 ? "RGB" : "BGR");
}

std::optional<std::string> weighGain(Beliefs& beliefs, const Stem& stem) {
    // Given correctly scaled input, the first layers of 38 measured models respond with a std of 0.07 to 2.4.
    constexpr double kUsualResponse = 0.45;
    constexpr double kLogSpread = 0.9;
    // Networks that never had a BatchNorm, such as VGG, preserve the scale of their input instead.
    constexpr double kUnnormalizedShare = 0.15;
    std::vector<double> sizes;
    for (const auto& [filter, size] : workingFiltersOf(stem))
        sizes.push_back(size);
    if (sizes.empty())
        return std::nullopt;
    const double gain = medianOf(sizes);
    const auto densityFor = [&](double deviation) {
        return densityAround(std::log(gain / deviation), std::log(kUsualResponse), kLogSpread);
    };
    const double ofUnnormalized = kUnnormalizedShare * densityFor(averageOf(recipeNamed("imagenet").scaling.deviation));
    beliefs.weigh([&](const InputGuess& guess) {
        return (guess.recipe != nullptr ? densityFor(averageOf(guess.recipe->scaling.deviation)) : 0) + ofUnnormalized;
    });
    // This is midway, on a log scale, between the responses of models for scaled and for unscaled input.
    constexpr double kMostGainForPixels = 3;
    return fmt::format("The first layer responds to 0..255 photos with values of about {}, which suits {}.",
                       numberText(gain, 2),
                       gain < kMostGainForPixels ? "unscaled pixels" : "input that is scaled down");
}

} // namespace ti
