#include "core/ops/pictures/pad.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/ops/pictures/picture.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Pad::description() const {
    return fmt::format("pad to {}x{}", canvas.width, canvas.height);
}

Tensor Pad::apply(const Tensor& tensor) const {
    const ImageView picture = pictureIn(tensor);
    const Rect place{left, top, picture.width(), picture.height()};
    if (place.intersected(canvas) != place || std::ssize(fill) != picture.channels())
        reject("the shape is {}", shapeText(tensor.shape));
    const Index pixels = canvas.width * canvas.height;
    std::vector<float> planes(picture.channels() * pixels);
    for (Index c = 0; c < picture.channels(); ++c) {
        const auto plane = std::span(planes).subspan(c * pixels, pixels);
        std::ranges::fill(plane, static_cast<float>(fill[c]));
        for (Index y = 0; y < picture.height(); ++y)
            picture.readRow(c, y, 0, plane.subspan((top + y) * canvas.width + left, picture.width()));
    }
    return Tensor::ofFloats(std::move(planes), {picture.channels(), canvas.height, canvas.width});
}

} // namespace ti::op
