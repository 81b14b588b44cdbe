#include "core/ops/axes/reshape.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"

#include <fmt/core.h>

namespace ti::op {
namespace {

Index productOfGivenSizes(const Shape& shape) {
    Index product = 1;
    for (const Index size : shape)
        product *= std::abs(size);
    return product;
}

} // namespace

std::string Reshape::description() const {
    return "reshape to " + shapeText(shape);
}

Tensor Reshape::apply(const Tensor& tensor) const {
    Shape sizes = shape;
    if (const auto open = std::ranges::find(sizes, -1); open != sizes.end())
        *open = tensor.size() / std::max<Index>(productOfGivenSizes(shape), 1);
    if (elementCount(sizes) != tensor.size())
        reject("the shape is {}", shapeText(tensor.shape));
    return tensor.holding(tensor.contiguous().bytes, tensor.encoding, sizes);
}

std::string Reshape::python(const Python& /*language*/) const {
    return fmt::format("x = x.reshape({})", shapeText(shape));
}

std::string Reshape::openCv() const {
    std::vector<std::string> sizes;
    for (const Index size : shape)
        sizes.push_back(size < 0 ? fmt::format("int(x.total() / {})", productOfGivenSizes(shape))
                                 : std::to_string(size));
    return fmt::format("x = x.reshape(1, std::vector<int>{{{}}});", joined(sizes));
}

} // namespace ti::op
