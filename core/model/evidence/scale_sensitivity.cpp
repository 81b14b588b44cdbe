#include "core/model/evidence/scale_sensitivity.hpp"

#include "core/base/english.hpp"
#include "core/model/run/photos.hpp"

#include <opencv2/core.hpp>

namespace ti {
namespace {

/// One matrix for each watched layer, with a row of activations for each photo.
using Activations = std::vector<cv::Mat1d>;

enum class TrialScaling : std::uint8_t { Unit, CentredUnit, Symmetric, Standardized, Centred };

/// The mean and std of each trial scaling. All but the first share a mean, so that a change of scale adds no shift.
constexpr double kTrialMean = 115;
constexpr std::array<std::pair<double, double>, 5> kTrials{
    {{0, 255}, {kTrialMean, 255}, {kTrialMean, 127.5}, {kTrialMean, 58}, {kTrialMean, 1}}};

/// Keeps the logarithm of a ratio finite when a saturated or dead layer does not change.
constexpr double kLeastRatio = 1e-6;

Activations activationsOf(Runner& runner, std::span<const ImageView> images, const Scaling& scaling,
                          const Control& control) {
    Activations layers;
    for (Index number = 0; number < std::ssize(images); ++number) {
        control.checkpoint(number, std::ssize(images));
        const Tensor input = runner.form().holding(scaledBy(scaling, images[number]));
        const std::vector<Tensor> samples = runner.run(input, Watched::Inside, control.silent());
        layers.resize(number == 0 ? samples.size() : std::min(layers.size(), samples.size()));
        for (std::size_t at = 0; at < layers.size(); ++at) {
            // A detector's list of boxes has a different length for each photo, and may be empty.
            const bool isAsLongAsBefore = number == 0 || layers[at].cols == samples[at].size();
            if (samples[at].size() > 0 && layers[at].rows == number && isAsLongAsBefore)
                layers[at].push_back(cv::Mat1d(cv::Mat1d(samples[at].values(), true).t()));
        }
    }
    for (cv::Mat1d& layer : layers)
        if (layer.rows != std::ssize(images) || !cv::checkRange(layer))
            layer.release();
    return layers;
}

double meanSquareOf(const cv::Mat1d& values) {
    return values.dot(values) / static_cast<double>(values.total());
}

double varianceBetweenPhotos(const cv::Mat1d& layer) {
    cv::Mat1d means;
    cv::reduce(layer, means, 0, cv::REDUCE_AVG);
    return meanSquareOf(cv::Mat1d(layer - cv::repeat(means, layer.rows, 1)));
}

/// The mean of log(sqrt(ratio)), or `otherwise` if there are no ratios.
double meanLogRoot(const std::vector<double>& ratios, double otherwise) {
    double sum = 0;
    for (const double ratio : ratios)
        sum += std::log(std::clamp(ratio, kLeastRatio, 1 / kLeastRatio)) / 2;
    return ratios.empty() ? otherwise : sum / static_cast<double>(ratios.size());
}

/// How much the activations change between two scalings, as a log ratio to how much they differ between photos.
double activationChange(const Activations& from, const Activations& to) {
    std::vector<double> ratios;
    for (std::size_t at = 0; at < std::min(from.size(), to.size()); ++at) {
        if (from[at].empty() || from[at].size != to[at].size)
            continue;
        if (const double between = varianceBetweenPhotos(from[at]) + varianceBetweenPhotos(to[at]); between > 0)
            ratios.push_back(meanSquareOf(cv::Mat1d(from[at] - to[at])) / between);
    }
    return meanLogRoot(ratios, 0);
}

/// How much of the activations' variation is due to the photo, as a log ratio.
double photoDependence(const Activations& layers) {
    std::vector<double> ratios;
    for (const cv::Mat1d& layer : layers)
        if (const double all = layer.empty() ? 0 : meanSquareOf(cv::Mat1d(layer - cv::mean(layer)[0])); all > 0)
            ratios.push_back(varianceBetweenPhotos(layer) / all);
    return meanLogRoot(ratios, std::log(kLeastRatio) / 2);
}

/// The distribution of one score among the models of one family.
struct ScoreDistribution {
    double centre;
    double spread;

    [[nodiscard]] double densityAt(double score) const { return densityAround(score, centre, spread); }
};

// Measured on 21 public models. The spreads are a little wider than was seen.
constexpr ScoreDistribution kBeyondIfStandardized{-0.13, 0.14};
constexpr ScoreDistribution kBeyondIfSmaller{0.38, 0.16};
constexpr ScoreDistribution kCentringIfNeverNegative{0.45, 0.25};
constexpr ScoreDistribution kCentringIfCentred{-0.8, 0.45};
constexpr ScoreDistribution kResponseIfScaled{-0.1, 0.3};
constexpr ScoreDistribution kResponseIfUnscaled{-1.4, 0.8};
/// The broad distribution of a score that is measured far from the model's own input scale.
constexpr ScoreDistribution kAnyScore{-0.1, 0.6};

} // namespace

std::optional<ScaleSensitivity> ScaleSensitivity::of(Runner& runner, std::span<const ImageView> images,
                                                     ChannelOrder order, const Control& control) {
    std::vector<ImageView> ordered;
    for (const ImageView& image : images)
        ordered.push_back(inOrder(order, image));
    std::vector<Activations> trials;
    for (const auto& [mean, deviation] : kTrials) {
        const auto share = [&](std::size_t more) { return static_cast<double>(trials.size() + more) / kTrials.size(); };
        trials.push_back(
            activationsOf(runner, ordered, Scaling::uniform(mean, deviation), control.stage(share(0), share(1))));
    }
    const auto under = [&](TrialScaling trial) -> const Activations& {
        return trials[static_cast<std::size_t>(trial)];
    };
    const auto step = [&](TrialScaling from, TrialScaling to) { return activationChange(under(from), under(to)); };
    using enum TrialScaling;
    // Below this, the photo accounts for under a hundredth of the activations' variation.
    constexpr double kLeastPhotoDependence = -4.6;
    if (std::max(photoDependence(under(Standardized)), photoDependence(under(Centred))) < kLeastPhotoDependence)
        return std::nullopt;
    // Below this, the activations change by under a fiftieth of the difference between two photos.
    constexpr double kNoChange = -4;
    return ScaleSensitivity{.beyondSymmetric = step(Symmetric, Standardized) - step(CentredUnit, Symmetric),
                            .centringUnit = step(Unit, CentredUnit) - step(CentredUnit, Symmetric),
                            // Any value above 0 only means that unscaled pixels saturate the network.
                            .responseToSmall =
                                std::min(photoDependence(under(Standardized)) - photoDependence(under(Centred)), 0.0),
                            .isAnyScale = step(Unit, Centred) < kNoChange,
                            .fromInside = runner.seesInside(),
                            .photos = std::ssize(images)};
}

double ScaleSensitivity::likelihoodUnder(const InputGuess& guess) const {
    std::array expected{kAnyScore, kAnyScore, kResponseIfScaled};
    switch (guess.family) {
    case Family::Pixels: // No experiment was found that tells these two families apart.
    case Family::Centred: expected = {kAnyScore, kAnyScore, kResponseIfUnscaled}; break;
    case Family::Unit: expected = {kBeyondIfSmaller, kCentringIfNeverNegative, kResponseIfScaled}; break;
    case Family::Symmetric: expected = {kBeyondIfSmaller, kCentringIfCentred, kResponseIfScaled}; break;
    case Family::Standardized: expected = {kBeyondIfStandardized, kCentringIfCentred, kResponseIfScaled}; break;
    default: break;
    }
    // Some models for -1..1 stay steady beyond that range, as those for standardized input do.
    constexpr double kSteadyBeyondShare = 0.2;
    const double steadyShare = guess.family == Family::Symmetric ? kSteadyBeyondShare : 0;
    const double ofScale = std::lerp(expected[0].densityAt(beyondSymmetric),
                                     kBeyondIfStandardized.densityAt(beyondSymmetric), steadyShare);
    const double likelihood = ofScale * expected[1].densityAt(centringUnit) * expected[2].densityAt(responseToSmall);
    // The three scores come from the same runs and are not independent, so their likelihood is discounted. It is
    // discounted more if only the outputs were seen, which misled on 6 of 21 models.
    constexpr double kWeightInside = 0.8;
    constexpr double kWeightOfOutputs = 0.4;
    return std::pow(likelihood, fromInside ? kWeightInside : kWeightOfOutputs);
}

std::string ScaleSensitivity::sentence() const {
    const auto isNearer = [](double score, const ScoreDistribution& one, const ScoreDistribution& other) {
        return one.densityAt(score) > other.densityAt(score);
    };
    std::string_view seen = "stay steady up to the scale of -1..1, and change beyond it";
    if (isAnyScale)
        seen = "are the same under each";
    else if (isNearer(responseToSmall, kResponseIfUnscaled, kResponseIfScaled))
        seen = "hardly tell the photos apart unless they are given as unscaled pixels";
    else if (isNearer(centringUnit, kCentringIfNeverNegative, kCentringIfCentred))
        seen = "change most when 0..1 is shifted to hold negative values";
    else if (isNearer(beyondSymmetric, kBeyondIfStandardized, kBeyondIfSmaller))
        seen = "grow steadier up to the scale of standardized input";
    return fmt::format("Run on {} under {} scalings, its {} {}.", counted(photos, "photo"), kTrials.size(),
                       fromInside ? "inner activations" : "outputs", seen);
}

} // namespace ti
