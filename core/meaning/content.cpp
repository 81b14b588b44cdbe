#include "core/meaning/content.hpp"

#include "core/meaning/texture.hpp"
#include "core/stats/scan.hpp"

#include <map>

namespace ti {
namespace {

/// Random erasing takes at least 2% of an image, which at this many pixels a side still covers a whole tile.
constexpr Index kSubsampledSide = 160;
constexpr Index kTile = 4;

/// A subsampled float copy of an item, which is examined in tiles of `kTile` pixels a side.
class Subsampled {
public:
    explicit Subsampled(const ImageView& item)
        : m_view(thinned(item, ceilDiv(std::max(item.width(), item.height()), kSubsampledSide))),
          m_values(m_view.itemSize()) {
        for (Index c = 0; c < channels(); ++c)
            for (Index y = 0; y < height(); ++y)
                m_view.readRow(c, y, 0, std::span(m_values).subspan((c * height() + y) * width(), width()));
    }

    [[nodiscard]] Index channels() const { return m_view.channels(); }
    [[nodiscard]] Index width() const { return m_view.width(); }
    [[nodiscard]] Index height() const { return m_view.height(); }
    [[nodiscard]] double at(Index c, Index y, Index x) const { return m_values[(c * height() + y) * width() + x]; }

    [[nodiscard]] bool isColour(Index y, Index x, const std::vector<double>& colour) const {
        for (Index c = 0; c < channels(); ++c)
            if (at(c, y, x) != colour[c])
                return false;
        return true;
    }

    /// The moments of one channel at these pixels, which are numbered row by row.
    [[nodiscard]] Moments momentsAt(Index c, std::span<const Index> pixels) const {
        if (pixels.empty())
            return {};
        std::vector<float> values(pixels.size());
        for (std::size_t at = 0; at < pixels.size(); ++at)
            values[at] = m_values[c * height() * width() + pixels[at]];
        return scan(viewOf(Tensor::ofFloats(std::move(values), {1, std::ssize(pixels)}), Layout::HW)).all;
    }

    /// The colour of the tile at this corner, if it has only one.
    [[nodiscard]] std::optional<std::vector<double>> fillOf(Index top, Index left) const {
        for (Index c = 0; c < channels(); ++c)
            for (Index pixel = 1; pixel < kTile * kTile; ++pixel)
                if (at(c, top + pixel / kTile, left + pixel % kTile) != at(c, top, left))
                    return std::nullopt;
        std::vector<double> colour;
        for (Index c = 0; c < channels(); ++c)
            colour.push_back(at(c, top, left));
        return colour;
    }

    /// Whether the tile at this corner is random noise. In an image, the gradients of the channels agree. In noise they
    /// are independent, and as large as the spread of the whole item.
    [[nodiscard]] bool isNoise(Index top, Index left, double variance) const {
        // The gradients of two channels differ by all their energy in noise, and by a twentieth of it in a photo.
        constexpr double kUnrelated = 0.6;
        // The mean squared gradient of noise is twice its variance; this allows for noise a third as strong as the
        // image.
        constexpr double kStrong = 0.2;
        double energy = 0;
        double disagreement = 0;
        Index steps = 0;
        for (Index y = top; y < top + kTile; ++y) {
            for (Index x = left; x + 1 < left + kTile; ++x) {
                for (Index c = 0; c < 2; ++c) {
                    const double one = at(c, y, x + 1) - at(c, y, x);
                    const double other = at(c + 1, y, x + 1) - at(c + 1, y, x);
                    energy += one * one + other * other;
                    disagreement += (one - other) * (one - other);
                    steps += 2;
                }
            }
        }
        return disagreement > kUnrelated * energy && energy > kStrong * variance * static_cast<double>(steps);
    }

private:
    ImageView m_view;
    std::vector<float> m_values;
};

/// Marks the tiles that were erased with noise, and the nearby tiles that may be partly erased.
class NoiseMap {
public:
    NoiseMap(const Subsampled& image, double variance)
        : m_across(ceilDiv(image.width(), kTile)), m_down(ceilDiv(image.height(), kTile)),
          m_covered(m_across * m_down) {
        for (Index row = 0; image.channels() >= 3 && row < image.height() / kTile; ++row)
            for (Index column = 0; column < image.width() / kTile; ++column)
                if (image.isNoise(row * kTile, column * kTile, variance))
                    coverAround(row, column);
    }

    [[nodiscard]] bool covers(Index y, Index x) const { return m_covered[y / kTile * m_across + x / kTile]; }
    [[nodiscard]] bool any() const { return std::ranges::count(m_covered, true) > 0; }

private:
    void coverAround(Index row, Index column) {
        // The margin allows for one partly erased tile, and one tile of noise that passed for an image by chance.
        constexpr Index kMargin = 2;
        for (Index y = std::max<Index>(row - kMargin, 0); y <= std::min(row + kMargin, m_down - 1); ++y)
            for (Index x = std::max<Index>(column - kMargin, 0); x <= std::min(column + kMargin, m_across - 1); ++x)
                m_covered[y * m_across + x] = true;
    }

    Index m_across;
    Index m_down;
    std::vector<bool> m_covered;
};

/// The constant colours that fill the most tiles.
std::vector<std::vector<double>> fillsOf(const Subsampled& image) {
    // Enough for padding, an erased patch or two, and saturated highlights and shadows. Any further colours are the
    // image's own flat areas.
    constexpr std::size_t kMostFills = 6;
    std::map<std::vector<double>, Index> tiles;
    for (Index top = 0; top + kTile <= image.height(); top += kTile)
        for (Index left = 0; left + kTile <= image.width(); left += kTile)
            if (const auto fill = image.fillOf(top, left))
                ++tiles[*fill];
    std::vector<std::vector<double>> fills;
    for (const auto& [fill, count] : tiles)
        fills.push_back(fill);
    std::ranges::stable_sort(fills, std::greater(), [&](const std::vector<double>& fill) { return tiles[fill]; });
    fills.resize(std::min(fills.size(), kMostFills));
    return fills;
}

/// The moments of the pixels outside the noise and the fills. The result is empty if so few pixels are left that those
/// regions must be the image itself.
std::vector<Moments> momentsOutside(const Subsampled& image, const NoiseMap& noise,
                                    const std::vector<std::vector<double>>& fills) {
    constexpr double kLeastLeft = 0.05;
    std::vector<Index> kept;
    for (Index y = 0; y < image.height(); ++y) {
        for (Index x = 0; x < image.width(); ++x) {
            const auto fillsIt = [&](const std::vector<double>& fill) { return image.isColour(y, x, fill); };
            if (!noise.covers(y, x) && std::ranges::none_of(fills, fillsIt))
                kept.push_back(y * image.width() + x);
        }
    }
    std::vector<Moments> left;
    for (Index c = 0; c < image.channels(); ++c)
        left.push_back(image.momentsAt(c, kept));
    const auto pixels = static_cast<double>(image.width() * image.height());
    return static_cast<double>(left[0].count) < kLeastLeft * pixels ? std::vector<Moments>{} : left;
}

/// Subsampling misses the true extremes, and a saturated highlight is left out like a fill. The extremes are what tells
/// recipes apart, so they are put back if the remaining values come close to them.
void restoreExtremes(Moments& content, const Moments& whole) {
    // A share of the range. Subsampling loses less than this, and a fill that matters lies further off.
    constexpr double kAdjoining = 0.08;
    const double tolerance = kAdjoining * (content.max - content.min);
    if (content.min - whole.min <= tolerance)
        content.min = whole.min;
    if (whole.max - content.max <= tolerance)
        content.max = whole.max;
}

} // namespace

Content Content::of(const ImageView& item, std::span<const Moments> whole) {
    Content content{{whole.begin(), whole.end()}};
    if (!isImageSized(item))
        return content;
    const Subsampled image(item);
    const double deviation = pooled(whole).deviation();
    const NoiseMap noise(image, deviation * deviation);
    std::vector<std::vector<double>> fills = fillsOf(image);
    if (fills.empty() && !noise.any())
        return content;

    std::vector<Moments> left = momentsOutside(image, noise, fills);
    if (left.empty()) { // A drawing, or a posterized image, is all constant regions.
        fills.clear();
        left = momentsOutside(image, noise, fills);
    }
    if (left.empty())
        return {.moments = std::vector<Moments>(whole.size()), .hasNoise = true};
    for (std::size_t c = 0; c < left.size() && !noise.any(); ++c)
        restoreExtremes(left[c], whole[c]);
    return {std::move(left), std::move(fills), noise.any()};
}

} // namespace ti
