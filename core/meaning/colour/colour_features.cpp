#include "core/meaning/colour/colour_features.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

// The numbers that spread each feature over its bins are part of the model: after changing one, train it again.
namespace ti {
namespace {

constexpr Index kHues = 8;
constexpr Index kSaturations = kColourCells / kHues;
constexpr Index kSide = Thumbnail::kSide;

/// A position between two neighbouring bins, which share its weight linearly.
struct SoftBin {
    Index lower;
    float upperShare;

    /// `position` runs from 0 to 1 over all the bins.
    SoftBin(float position, Index bins) {
        const float scaled = std::clamp(position, 0.0F, 0.9999F) * static_cast<float>(bins - 1);
        lower = static_cast<Index>(scaled);
        upperShare = scaled - static_cast<float>(lower);
    }
    [[nodiscard]] float share(Index side) const { return side == 0 ? 1 - upperShare : upperShare; }
};

struct Chroma {
    float warm;  ///< The first channel against the third.
    float green; ///< The middle channel against both.

    Chroma operator-(const Chroma& other) const { return {warm - other.warm, green - other.green}; }
};

/// A colour's hue and saturation bins. The colour with red and blue swapped gets the same bins, and the other `side`.
struct ColourCell {
    Index side;
    float weight;
    SoftBin hue;
    SoftBin saturation;

    /// `vivid` is the chroma that counts as fully saturated.
    ColourCell(Chroma chroma, float vivid)
        : side(chroma.warm > 0 ? 0 : 1), weight(std::min(std::abs(chroma.warm) / (vivid / 16), 1.0F)),
          hue(std::atan2(chroma.green, std::abs(chroma.warm)) / (0.75F * std::numbers::pi_v<float>)+0.5F, kHues),
          saturation(1.25F * std::sqrt(std::sqrt(chroma.warm * chroma.warm + chroma.green * chroma.green) / vivid) -
                         0.25F,
                     kSaturations) {}
};

class Histograms {
public:
    void add(const ColourCell& cell, Index firstBlock, const SoftBin& context) {
        for (Index block = 0; block < 2; ++block)
            for (Index saturation = 0; saturation < 2; ++saturation)
                for (Index hue = 0; hue < 2; ++hue)
                    m_sides[cell.side][(firstBlock + context.lower + block) * kColourCells +
                                       (cell.saturation.lower + saturation) * kHues + cell.hue.lower + hue] +=
                        cell.weight * context.share(block) * cell.saturation.share(saturation) * cell.hue.share(hue);
    }

    /// The square root lets a small patch of skin or sky count beside a large wall.
    [[nodiscard]] std::vector<float> features() const {
        constexpr float kFloor = 0.5F; // In pixels. It keeps the square root from magnifying tiny counts.
        std::vector<float> result(kColourFeatures);
        for (Index at = 0; at < kColourFeatures; ++at)
            result[at] = (std::sqrt(m_sides[0][at] + kFloor) - std::sqrt(m_sides[1][at] + kFloor)) / kSide;
        return result;
    }

private:
    std::array<std::array<float, kColourFeatures>, 2> m_sides{};
};

} // namespace

Thumbnail Thumbnail::of(const ImageView& item, const LevelOf& levelOf) {
    // Four samples of this size still add up to a finite float.
    constexpr double kLargestLevel = 1e30;
    // Highlights above white keep some of their colour.
    constexpr float kBrightest = 1.25F;
    // Each thumbnail pixel is the mean of 2x2 samples, which looks much the same whatever the image's size.
    constexpr Index kSamples = 2 * kSide;
    Thumbnail thumbnail;
    thumbnail.pixels.resize(kSide * kSide);
    std::array<Index, kSamples> offsets{};
    std::array<double, kSamples> values{};
    for (Index x = 0; x < kSamples; ++x)
        offsets[x] = spread(x, kSamples, item.width()) * item.column.stride;
    for (Index y = 0; y < kSamples; ++y) {
        for (Index c = 0; c < 3; ++c) {
            gatherElements(item.encoding, item.address(c, spread(y, kSamples, item.height()), 0), offsets,
                           values.data());
            for (Index x = 0; x < kSamples; ++x) {
                const double level = levelOf ? levelOf(c, values[x]) : values[x];
                thumbnail.pixels[y / 2 * kSide + x / 2][c] +=
                    std::abs(level) < kLargestLevel ? static_cast<float>(level) : 0;
            }
        }
    }
    std::vector<float> peaks;
    float black = 0;
    for (const auto& pixel : thumbnail.pixels) {
        peaks.push_back(std::ranges::max(pixel));
        black = levelOf ? 0 : std::min(black, std::ranges::min(pixel));
    }
    // White is the 98th percentile, so that a dark image with one lamp in it is brightened too.
    const auto white = peaks.begin() + kSide * kSide * 98 / 100;
    std::ranges::nth_element(peaks, white);
    const float range = std::max(*white - black, 1e-30F);
    for (auto& pixel : thumbnail.pixels)
        for (float& value : pixel)
            value = std::clamp((value - black) / range, 0.0F, kBrightest);
    return thumbnail;
}

double Thumbnail::colourfulness() const {
    double sum = 0;
    for (const auto& pixel : pixels)
        sum += std::abs(pixel[0] - pixel[2]);
    return sum / static_cast<double>(pixels.size());
}

double Thumbnail::distanceTo(const Thumbnail& other) const {
    float sum = 0;
    for (std::size_t at = 0; at < pixels.size(); at += 3)
        for (std::size_t c = 0; c < 3; ++c)
            sum += std::abs(pixels[at][c] - other.pixels[at][c]);
    return sum / static_cast<double>(pixels.size());
}

std::vector<float> colourFeatures(const Thumbnail& thumbnail) {
    // Added to the brightness that chroma is relative to, so that noise in the shadows is not taken for colour.
    constexpr float kShadow = 0.25F;
    constexpr float kVivid = 0.45F;
    std::vector<Chroma> chroma;
    std::vector<float> light;
    Chroma meanChroma{0, 0};
    float meanLight = 0;
    for (const auto& [first, green, third] : thumbnail.pixels) {
        const float sum = (first + third) + green;
        chroma.push_back({(first - third) / (sum + kShadow), (green - (first + third) / 2) / (sum + kShadow)});
        light.push_back(sum / 3);
        meanChroma = {meanChroma.warm + chroma.back().warm / (kSide * kSide),
                      meanChroma.green + chroma.back().green / (kSide * kSide)};
        meanLight += light.back() / (kSide * kSide);
    }
    Histograms histograms;
    for (Index at = 0; at < kSide * kSide; ++at) {
        const Index row = at / kSide;
        const float y = static_cast<float>(row) / (kSide - 1);
        const float x = static_cast<float>(at % kSide) / (kSide - 1);
        const Index beside = at % kSide > 0 ? at - 1 : at + 1;
        const Index above = row > 0 ? at - kSide : at + kSide;
        const float texture = std::abs(light[at] - light[beside]) + std::abs(light[at] - light[above]);
        const ColourCell cell(chroma[at], kVivid);
        histograms.add(cell, 0, {light[at], 4});
        histograms.add(cell, 4, {y, 3});
        histograms.add(cell, 7, {2 * std::sqrt(texture), 3});
        histograms.add(cell, 10, {2 * std::max(std::abs(x - 0.5F), std::abs(y - 0.5F)), 2});
        histograms.add({chroma[at] - meanChroma, kVivid / 2}, 12, {0.5F + 1.5F * (light[at] - meanLight), 3});
        const Index neighbour = (at + row) % 2 == 0 ? beside : above;
        const float rise = light[at] - light[neighbour];
        histograms.add({rise > 0 ? chroma[at] - chroma[neighbour] : chroma[neighbour] - chroma[at], kVivid / 4}, 15,
                       {5 * std::abs(rise), 2});
    }
    return histograms.features();
}

} // namespace ti
