#include "core/ops/axes/reorder.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

#include <cstring>

namespace ti::op {

std::string Reorder::description() const {
    return fmt::format("take {} of axis {}", indexText(order), axis);
}

Tensor Reorder::apply(const Tensor& tensor) const {
    const int along = axisIn(tensor.rank(), axis);
    if (std::ranges::any_of(order, [&](Index from) { return from < 0 || from >= tensor.shape[along]; }))
        reject("the shape is {}", shapeText(tensor.shape));
    Shape shape = tensor.shape;
    shape[along] = std::ssize(order);
    const Buffer buffer(byteCount(tensor.dtype(), shape));
    const Tensor packed = tensor.contiguous();
    const Index blockBytes = byteCount(tensor.dtype(), {shape.begin() + along + 1, shape.end()});
    for (Index block = 0; block * blockBytes < buffer.size(); ++block) {
        const Index from = block / shape[along] * tensor.shape[along] + order[block % shape[along]];
        std::memcpy(buffer.data() + block * blockBytes, packed.first() + from * blockBytes, blockBytes);
    }
    return tensor.holding(buffer.bytes(), tensor.encoding, shape);
}

std::optional<Op> Reorder::inverse() const {
    if (!std::ranges::is_permutation(order, countingUp(std::ssize(order))))
        return std::nullopt;
    return Reorder{axis, placesIn(order)};
}

std::string Reorder::python(const Python& language) const {
    return Python::subscripted(axis, language.isJax() ? "jnp.array(" + indexText(order) + ")" : indexText(order));
}

std::string Reorder::openCv() const {
    return fmt::format("{{\n    const int axis = {}, order[] = {};\n    const cv::Mat old = x.clone();\n"
                       "    std::vector<cv::Range> from(x.dims, cv::Range::all()), to = from;\n"
                       "    for (int i = 0; i < x.size[axis]; ++i) {{\n"
                       "        from[axis] = {{order[i], order[i] + 1}};\n        to[axis] = {{i, i + 1}};\n"
                       "        old(from).copyTo(x(to));\n    }}\n}}",
                       opencv::axisOf(axis), opencv::listOf(order));
}

Shape placesIn(const Shape& order) {
    Shape places = countingUp(std::ssize(order));
    std::ranges::stable_sort(places, {}, [&](Index place) { return order[place]; });
    return places;
}

} // namespace ti::op
