#include "core/ops/boxes/box_rows.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <fmt/format.h>

namespace ti::op {

Tensor withBoxesMapped(const Tensor& tensor, const std::function<BoxNumbers(const BoxNumbers&)>& map) {
    if (tensor.rank() == 0 || tensor.shape.back() != 4)
        reject("the shape is {}", shapeText(tensor.shape));
    std::vector<float> values;
    forEachRow(tensor.shape, [&](const Shape& index) {
        BoxNumbers numbers{};
        readElements(tensor.encoding, tensor.address(index), tensor.strides.back(), numbers);
        for (const double number : map(numbers))
            values.push_back(static_cast<float>(number));
    });
    return tensor.holding(Bytes::owning(std::move(values)), {DType::Float32}, tensor.shape);
}

std::string BoxFormulas::python(const Python& language) const {
    return fmt::format("x = {}\n{} = (x[..., i] for i in range(4))\nx = {}.stack([{}], -1)",
                       language.converted(DType::Float32), fmt::join(was, ", "), language.module(),
                       fmt::join(now, ", "));
}

std::string BoxFormulas::openCv() const {
    return fmt::format(
        "x.convertTo(x, CV_32F);\nfor (float* b = x.ptr<float>(); b < x.ptr<float>() + x.total(); b += 4) {{\n"
        "    const float {} = b[0], {} = b[1], {} = b[2], {} = b[3];\n"
        "    b[0] = {}, b[1] = {}, b[2] = {}, b[3] = {};\n}}",
        was[0], was[1], was[2], was[3], now[0], now[1], now[2], now[3]);
}

std::array<std::string, 4> namesOfNumbers(BoxForm form) {
    switch (form) {
    case BoxForm::Xywh: return {"x1", "y1", "w", "h"};
    case BoxForm::Cxcywh: return {"cx", "cy", "w", "h"};
    default: return {"x1", "y1", "x2", "y2"};
    }
}

} // namespace ti::op
