#include "core/model/evidence/photo_response.hpp"

namespace ti {
namespace {

// Measured on 321 photos of BSDS and ImageNet at 224 by 224, in 8-bit levels. Brightness is the mean of the channels,
// and colour is each channel minus that mean. The correlation of two pixels is near 1 / (1 + decay * distance).
constexpr double kBrightnessVariance = 3686;
constexpr double kColourVariance = 600;
constexpr double kBrightnessDecay = 0.036;
constexpr double kColourDecay = 0.015;

/// The correlation between two filter taps, indexed by their distance in rows and then in columns.
std::vector<double> correlations(const Stem& stem, double decay) {
    std::vector<double> table;
    for (Index rows = 0; rows < stem.height; ++rows)
        for (Index columns = 0; columns < stem.width; ++columns)
            table.push_back(1 / (1 + decay * std::hypot(rows, columns)));
    return table;
}

double varianceOf(const std::vector<double>& weights, const std::vector<double>& table, const Stem& stem) {
    double sum = 0;
    for (Index tap = 0; tap < stem.taps(); ++tap) {
        const Index ownColumn = tap % stem.width;
        for (Index row = 0; row < stem.height; ++row) {
            const double* apart = &table[std::abs(row - tap / stem.width) * stem.width];
            for (Index column = 0; column < stem.width; ++column)
                sum += weights[tap] * weights[row * stem.width + column] * apart[std::abs(column - ownColumn)];
        }
    }
    return sum;
}

} // namespace

std::vector<PhotoResponse> responsesToPhotos(const Stem& stem) {
    const std::vector<double> ofBrightness = correlations(stem, kBrightnessDecay);
    const std::vector<double> ofColour = correlations(stem, kColourDecay);
    std::vector<PhotoResponse> responses;
    for (const StemFilter& filter : stem.filters) {
        std::vector<double> summed(stem.taps());
        double flat = 0;
        for (Index at = 0; at < std::ssize(filter.weights); ++at) {
            summed[at % stem.taps()] += filter.weights[at];
            flat += filter.weights[at];
        }
        double variance = kBrightnessVariance * varianceOf(summed, ofBrightness, stem);
        for (Index c = 0; c < stem.channels; ++c) {
            std::vector<double> own(stem.taps());
            for (Index tap = 0; tap < stem.taps(); ++tap)
                own[tap] = stem.plane(filter, c)[tap] - summed[tap] / static_cast<double>(stem.channels);
            variance += kColourVariance * varianceOf(own, ofColour, stem);
        }
        responses.push_back({variance, variance > 0 ? kBrightnessVariance * flat * flat / variance : 0});
    }
    return responses;
}

} // namespace ti
