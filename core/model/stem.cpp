#include "core/model/stem.hpp"

#include <numeric>

namespace ti {
namespace {

/// The patches of a vision transformer are up to 32 pixels wide, and its first layer has up to 1664 filters.
constexpr Index kWidestFilter = 32;
constexpr Index kMostFilters = 4096;

bool allFinite(const std::vector<double>& values) {
    return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

/// Converts the filters after YOLO's Focus layer into equivalent three-channel filters of twice the size. Focus stacks
/// the pixels at (0, 0), (1, 0), (0, 1) and (1, 1) of each block, as row and column.
Stem unstacked(const Stem& stacked) {
    Stem stem{3, 2 * stacked.height, 2 * stacked.width, stacked.filters};
    for (std::size_t at = 0; at < stem.filters.size(); ++at) {
        for (Index channel = 0; channel < Stem::kFocusChannels; ++channel) {
            const Index corner = channel / 3;
            for (Index tap = 0; tap < stacked.taps(); ++tap) {
                const Index row = 2 * (tap / stacked.width) + corner % 2;
                const Index column = 2 * (tap % stacked.width) + corner / 2;
                stem.filters[at].weights[channel % 3 * stem.taps() + row * stem.width + column] =
                    stacked.plane(stacked.filters[at], channel)[tap];
            }
        }
    }
    return stem;
}

} // namespace

std::optional<Stem> Stem::of(const Tensor& weights, Index groups) {
    const Shape& shape = weights.shape;
    if (weights.rank() != 4 || weights.size() == 0 || groups < 1 || shape[0] % groups != 0)
        return std::nullopt;
    if (shape[0] > kMostFilters || std::max(shape[2], shape[3]) > kWidestFilter)
        return std::nullopt;
    Stem stem{shape[1] * groups, shape[2], shape[3]};
    if (stem.channels != 1 && stem.channels != 3 && stem.channels != kFocusChannels)
        return std::nullopt;
    const std::vector<double> values = weights.values();
    if (!allFinite(values))
        return std::nullopt;
    const Index each = shape[1] * stem.taps();
    for (Index at = 0; at < shape[0]; ++at) {
        std::vector<double> dense(stem.channels * stem.taps());
        std::copy_n(values.begin() + at * each, each, dense.begin() + at / (shape[0] / groups) * each);
        stem.filters.push_back({std::move(dense)});
    }
    return stem.channels == kFocusChannels ? unstacked(stem) : stem;
}

Stem Stem::identity(Index channelCount) {
    Stem stem{channelCount, 1, 1, std::vector<StemFilter>(channelCount, {std::vector<double>(channelCount)})};
    for (Index c = 0; c < channelCount; ++c)
        stem.filters[c].weights[c] = 1;
    return stem;
}

double Stem::sumOf(const StemFilter& filter, Index channel) const {
    const std::span<const double> weights = plane(filter, channel);
    return std::accumulate(weights.begin(), weights.end(), 0.0);
}

bool Stem::multiplyBy(const Tensor& factors) {
    if ((factors.size() != std::ssize(filters) && factors.size() != 1) || !allFinite(factors.values()))
        return false;
    const std::vector<double> values = factors.values();
    for (std::size_t at = 0; at < filters.size(); ++at) {
        filters[at].bias *= values[at % values.size()];
        for (double& weight : filters[at].weights)
            weight *= values[at % values.size()];
    }
    return true;
}

bool Stem::addBias(const Tensor& bias) {
    if (bias.size() != std::ssize(filters) || !allFinite(bias.values()))
        return false;
    for (std::size_t at = 0; const double value : bias.values())
        filters[at++].bias += value;
    return true;
}

bool Stem::setStatistics(const Tensor& mean, const Tensor& variance) {
    if (mean.size() != std::ssize(filters) || variance.size() != mean.size())
        return false;
    const std::vector<double> means = mean.values();
    const std::vector<double> variances = variance.values();
    if (!allFinite(means) || !allFinite(variances))
        return false;
    for (std::size_t at = 0; at < filters.size(); ++at) {
        filters[at].mean = means[at];
        filters[at].variance = variances[at];
    }
    hasStatistics = true;
    return true;
}

bool Stem::foldInPointwise(const Tensor& weights) {
    // Folding is only useful after the depthwise half of a separable convolution, which has few filters.
    constexpr Index kMostMixed = 64;
    const Index inputs = std::ssize(filters);
    if (weights.rank() != 4 || inputs > kMostMixed || weights.shape[0] > kMostFilters ||
        weights.shape != Shape{weights.shape[0], inputs, 1, 1})
        return false;
    const std::vector<double> shares = weights.values();
    if (shares.empty() || !allFinite(shares))
        return false;
    std::vector<StemFilter> mixed(weights.shape[0], {std::vector<double>(channels * taps())});
    for (Index at = 0; at < std::ssize(shares); ++at) {
        StemFilter& sum = mixed[at / inputs];
        const StemFilter& part = filters[at % inputs];
        sum.bias += shares[at] * part.bias;
        for (std::size_t tap = 0; tap < sum.weights.size(); ++tap)
            sum.weights[tap] += shares[at] * part.weights[tap];
    }
    filters = std::move(mixed);
    return true;
}

void Stem::foldInScaling(const Scaling& scaling) {
    for (StemFilter& filter : filters) {
        for (Index c = 0; c < channels; ++c)
            filter.bias += sumOf(filter, c) * scaling.value(c, 0);
        for (Index at = 0; at < std::ssize(filter.weights); ++at)
            filter.weights[at] /= scaling.deviationOf(at / taps());
    }
}

} // namespace ti
