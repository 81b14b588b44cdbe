#include "core/model/evidence/steadiness.hpp"

#include "core/base/text.hpp"
#include "core/model/run/photos.hpp"

#include <opencv2/core.hpp>

namespace ti {
namespace {

/// For each layer that is watched, a row of its activations for each photo.
using Activations = std::vector<cv::Mat1d>;

enum class Trial : std::uint8_t { Unit, CentredUnit, Symmetric, Standardized, Centred };

/// The mean and the deviation of each trial. One mean for all keeps the steps of scale free of any shift.
constexpr double kTrialMean = 115;
constexpr std::array<std::pair<double, double>, 5> kTrials{
    {{0, 255}, {kTrialMean, 255}, {kTrialMean, 127.5}, {kTrialMean, 58}, {kTrialMean, 1}}};

/// Keeps a ratio finite where a saturated or dead layer does not move.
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
            // A detector's list of boxes has another length for each photo, and may be empty.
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

/// The mean logarithm of the square roots of some ratios; `otherwise` if there are none.
double meanLogRoot(const std::vector<double>& ratios, double otherwise) {
    double sum = 0;
    for (const double ratio : ratios)
        sum += std::log(std::clamp(ratio, kLeastRatio, 1 / kLeastRatio)) / 2;
    return ratios.empty() ? otherwise : sum / static_cast<double>(ratios.size());
}

double movement(const Activations& from, const Activations& to) {
    std::vector<double> ratios;
    for (std::size_t at = 0; at < std::min(from.size(), to.size()); ++at) {
        if (from[at].empty() || from[at].size != to[at].size)
            continue;
        if (const double between = varianceBetweenPhotos(from[at]) + varianceBetweenPhotos(to[at]); between > 0)
            ratios.push_back(meanSquareOf(cv::Mat1d(from[at] - to[at])) / between);
    }
    return meanLogRoot(ratios, 0);
}

/// How much of the activations' variation is due to the photo.
double response(const Activations& layers) {
    std::vector<double> ratios;
    for (const cv::Mat1d& layer : layers)
        if (const double all = layer.empty() ? 0 : meanSquareOf(cv::Mat1d(layer - cv::mean(layer)[0])); all > 0)
            ratios.push_back(varianceBetweenPhotos(layer) / all);
    return meanLogRoot(ratios, std::log(kLeastRatio) / 2);
}

/// Where a figure lies for one kind of model.
struct UsualFigure {
    double centre;
    double spread;

    [[nodiscard]] double densityAt(double figure) const { return densityAround(figure, centre, spread); }
};

// Measured on 21 public models. The spreads are a little wider than was seen.
constexpr UsualFigure kBeyondIfStandardized{-0.13, 0.14};
constexpr UsualFigure kBeyondIfSmaller{0.38, 0.16};
constexpr UsualFigure kCentringIfNeverNegative{0.45, 0.25};
constexpr UsualFigure kCentringIfCentred{-0.8, 0.45};
constexpr UsualFigure kResponseIfScaled{-0.1, 0.3};
constexpr UsualFigure kResponseIfUnscaled{-1.4, 0.8};
/// For a figure from far outside the model's own scale.
constexpr UsualFigure kAnyFigure{-0.1, 0.6};

} // namespace

std::optional<Steadiness> Steadiness::of(Runner& runner, std::span<const ImageView> images, ChannelOrder order,
                                         const Control& control) {
    std::vector<ImageView> ordered;
    for (const ImageView& image : images)
        ordered.push_back(inOrder(order, image));
    std::vector<Activations> trials;
    for (const auto& [mean, deviation] : kTrials) {
        const auto share = [&](std::size_t more) { return static_cast<double>(trials.size() + more) / kTrials.size(); };
        trials.push_back(
            activationsOf(runner, ordered, Scaling::uniform(mean, deviation), control.stage(share(0), share(1))));
    }
    const auto under = [&](Trial trial) -> const Activations& { return trials[static_cast<std::size_t>(trial)]; };
    const auto step = [&](Trial from, Trial to) { return movement(under(from), under(to)); };
    using enum Trial;
    // Under a hundredth of the activations' variation.
    constexpr double kLeastResponse = -4.6;
    if (std::max(response(under(Standardized)), response(under(Centred))) < kLeastResponse)
        return std::nullopt;
    // A fiftieth of what another photo moves them by.
    constexpr double kNoMovement = -4;
    return Steadiness{.beyondSymmetric = step(Symmetric, Standardized) - step(CentredUnit, Symmetric),
                      .centringUnit = step(Unit, CentredUnit) - step(CentredUnit, Symmetric),
                      // Above 0 it only says that unscaled pixels saturate it, however far above.
                      .responseToSmall = std::min(response(under(Standardized)) - response(under(Centred)), 0.0),
                      .isAnyScale = step(Unit, Centred) < kNoMovement,
                      .fromInside = runner.seesInside(),
                      .photos = std::ssize(images)};
}

double Steadiness::likelihoodUnder(const InputGuess& guess) const {
    std::array usual{kAnyFigure, kAnyFigure, kResponseIfScaled};
    switch (guess.family) {
    case Family::Pixels: // No trial was found that tells these two apart.
    case Family::Centred: usual = {kAnyFigure, kAnyFigure, kResponseIfUnscaled}; break;
    case Family::Unit: usual = {kBeyondIfSmaller, kCentringIfNeverNegative, kResponseIfScaled}; break;
    case Family::Symmetric: usual = {kBeyondIfSmaller, kCentringIfCentred, kResponseIfScaled}; break;
    case Family::Standardized: usual = {kBeyondIfStandardized, kCentringIfCentred, kResponseIfScaled}; break;
    default: break;
    }
    const double likelihood =
        usual[0].densityAt(beyondSymmetric) * usual[1].densityAt(centringUnit) * usual[2].densityAt(responseToSmall);
    // The figures share their trials, so they are not three pieces of evidence. Outputs alone misled on 6 of 21 models.
    constexpr double kWeightInside = 0.8;
    constexpr double kWeightOfOutputs = 0.4;
    return std::pow(likelihood, fromInside ? kWeightInside : kWeightOfOutputs);
}

std::string Steadiness::sentence() const {
    const auto isNearer = [](double figure, const UsualFigure& one, const UsualFigure& other) {
        return one.densityAt(figure) > other.densityAt(figure);
    };
    std::string_view seen = "stay steady up to the scale of -1..1, and move once that is passed";
    if (isAnyScale)
        seen = "are the same under each";
    else if (isNearer(responseToSmall, kResponseIfUnscaled, kResponseIfScaled))
        seen = "hardly tell the photos apart unless these are as large as unscaled pixels";
    else if (isNearer(centringUnit, kCentringIfNeverNegative, kCentringIfCentred))
        seen = "move most when 0..1 is shifted to hold negative values";
    else if (isNearer(beyondSymmetric, kBeyondIfStandardized, kBeyondIfSmaller))
        seen = "grow steadier up to the scale of standardized input";
    return fmt::format("Run on {} under {} scalings, its {} {}.", counted(photos, "photo"), kTrials.size(),
                       fromInside ? "inner activations" : "outputs", seen);
}

} // namespace ti
