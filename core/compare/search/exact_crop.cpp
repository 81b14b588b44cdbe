#include "core/compare/search/exact_crop.hpp"

namespace ti {
namespace {

struct SampledPixel {
    Index x;
    Index y;
    double value;
};

/// Samples pixels of B, with the rarest values first, so that a wrong position is rejected at once even in a flat
/// image.
std::vector<SampledPixel> samplePixels(const ImageView& b, Index channel) {
    constexpr Index kSampledPixels = 512;
    std::vector<SampledPixel> pixels;
    std::map<double, Index> counts;
    for (Index number = 0; number < kSampledPixels; ++number) {
        const Index place = scatter(number, b.pixels());
        const Index x = place % b.width();
        const Index y = place / b.width();
        const double value = b.at(channel, y, x);
        if (!std::isfinite(value))
            return {};
        pixels.push_back({x, y, value});
        ++counts[value];
    }
    // A patch with fewer distinct values would match any image that has flat regions.
    constexpr std::size_t kFewestValues = 3;
    std::ranges::stable_sort(pixels, {}, [&](const SampledPixel& pixel) { return counts[pixel.value]; });
    return counts.size() < kFewestValues ? std::vector<SampledPixel>() : pixels;
}

} // namespace

std::optional<Geometry> findExactCrop(const ImageView& a, const ImageView& b, const Control& control) {
    if (a.encoding.dtype != b.encoding.dtype || a.channels() != b.channels() || b.width() > a.width() ||
        b.height() > a.height() || a.bounds() == b.bounds())
        return std::nullopt;
    const Index channel = std::min<Index>(1, b.channels() - 1);
    const std::vector<SampledPixel> pixels = samplePixels(b, channel);
    if (pixels.empty())
        return std::nullopt;
    std::vector<double> row(a.width() - b.width() + 1);
    for (Index top = 0; top + b.height() <= a.height(); ++top) {
        control.throwIfCancelled();
        a.readRow(channel, top + pixels[0].y, pixels[0].x, row);
        for (Index left = 0; left < std::ssize(row); ++left) {
            const auto isThere = [&](const SampledPixel& pixel) {
                return a.at(channel, top + pixel.y, left + pixel.x) == pixel.value;
            };
            if (row[left] == pixels[0].value && std::ranges::all_of(pixels, isThere))
                return Geometry{.frame = b.bounds(),
                                .source = a.bounds(),
                                .shared = b.bounds(),
                                .across = {static_cast<double>(left)},
                                .down = {static_cast<double>(top)}};
        }
    }
    return std::nullopt;
}

} // namespace ti
