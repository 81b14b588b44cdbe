#include "core/ops/boxes/box_rows.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"

#include <fmt/format.h>

namespace ti::op {

std::vector<BoxNumbers> boxRowsOf(const Tensor& tensor) {
    if (tensor.rank() == 0 || tensor.shape.back() != 4)
        reject("the shape is {}", shapeText(tensor.shape));
    std::vector<BoxNumbers> rows;
    forEachRow(tensor.shape, [&](const Shape& index) {
        readElements(tensor.encoding, tensor.address(index), tensor.strides.back(), rows.emplace_back());
    });
    return rows;
}

Tensor withBoxesMapped(const Tensor& tensor, const std::function<BoxNumbers(const BoxNumbers&)>& map) {
    std::vector<float> values;
    for (const BoxNumbers& row : boxRowsOf(tensor))
        for (const double number : map(row))
            values.push_back(static_cast<float>(number));
    return tensor.holding(Bytes::owning(std::move(values)), {DType::Float32}, tensor.shape);
}

std::string BoxFormulas::python(const Python& language) const {
    std::string result = fmt::format("{}.stack([{}], -1)", language.module(), fmt::join(expressions, ", "));
    if (padding)
        result = fmt::format("{}.where((x == {}).all(-1)[..., None], x, {})", language.module(), literalOf(*padding),
                             result);
    return fmt::format("x = {}\n{} = (x[..., i] for i in range(4))\nx = {}", language.converted(DType::Float32),
                       fmt::join(variables, ", "), result);
}

std::string BoxFormulas::openCv() const {
    const std::string skipping =
        padding ? fmt::format("    if (std::count(b, b + 4, {}) == 4) continue;\n", literalOf(*padding)) : "";
    return fmt::format(
        "x.convertTo(x, CV_32F);\nfor (float* b = x.ptr<float>(); b < x.ptr<float>() + x.total(); b += 4) {{\n{}"
        "    const float {} = b[0], {} = b[1], {} = b[2], {} = b[3];\n"
        "    b[0] = {}, b[1] = {}, b[2] = {}, b[3] = {};\n}}",
        skipping, variables[0], variables[1], variables[2], variables[3], expressions[0], expressions[1],
        expressions[2], expressions[3]);
}

std::array<std::string, 4> namesOfNumbers(BoxForm form) {
    switch (form) {
    case BoxForm::Xywh: return {"x1", "y1", "w", "h"};
    case BoxForm::Cxcywh: return {"cx", "cy", "w", "h"};
    default: return {"x1", "y1", "x2", "y2"};
    }
}

} // namespace ti::op
