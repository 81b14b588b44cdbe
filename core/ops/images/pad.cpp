#include "core/ops/images/pad.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/ops/images/image.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string_view nameOf(PadMode mode) {
    constexpr std::array<std::string_view, 4> kNames{"constant", "reflect", "symmetric", "edge"};
    return kNames[static_cast<std::size_t>(mode)];
}

Index paddedFrom(Index position, Index size, PadMode mode) {
    if (mode == PadMode::Edge || size == 1)
        return std::clamp<Index>(position, 0, size - 1);
    const Index period = mode == PadMode::Reflect ? 2 * size - 2 : 2 * size;
    const Index phase = (position % period + period) % period;
    const Index mirrored = mode == PadMode::Reflect ? period - phase : period - 1 - phase;
    return phase < size ? phase : mirrored;
}

std::string Pad::description() const {
    return fmt::format("pad to {}x{}", canvas.width, canvas.height);
}

Tensor Pad::apply(const Tensor& tensor) const {
    const ImageView image = imageIn(tensor);
    const Rect place{left, top, image.width(), image.height()};
    if (place.intersected(canvas) != place || (mode == PadMode::Constant && std::ssize(fill) != image.channels()))
        reject("the shape is {}", shapeText(tensor.shape));
    const Index pixels = canvas.width * canvas.height;
    std::vector<float> planes(image.channels() * pixels);
    for (Index c = 0; c < image.channels(); ++c) {
        const auto plane = std::span(planes).subspan(c * pixels, pixels);
        std::ranges::fill(plane, mode == PadMode::Constant ? static_cast<float>(fill[c]) : 0);
        for (Index y = 0; y < image.height(); ++y)
            image.readRow(c, y, 0, plane.subspan((top + y) * canvas.width + left, image.width()));
        for (Index at = 0; mode != PadMode::Constant && at < pixels; ++at) {
            const Index y = top + paddedFrom(at / canvas.width - top, place.height, mode);
            plane[at] = plane[y * canvas.width + left + paddedFrom(at % canvas.width - left, place.width, mode)];
        }
    }
    return Tensor::ofFloats(std::move(planes), {image.channels(), canvas.height, canvas.width});
}

} // namespace ti::op
