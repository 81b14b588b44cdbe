#include "core/ops/boxes/convert_boxes.hpp"

#include "core/ops/boxes/box_rows.hpp"

#include <fmt/format.h>

namespace ti::op {
namespace {

/// The expressions for one axis of a box in the form `to`. In the form `from`, the variable `first` holds its start or
/// centre, and `second` its end or size.
std::pair<std::string, std::string> convertedAxis(BoxForm from, BoxForm to, const std::string& first,
                                                  const std::string& second) {
    const auto formula = [&](std::string_view text) { return fmt::format(fmt::runtime(text), first, second); };
    if (from == to)
        return {first, second};
    if (from == BoxForm::Xyxy)
        return {to == BoxForm::Xywh ? first : formula("({0} + {1}) / 2"), formula("{1} - {0}")};
    if (from == BoxForm::Xywh && to == BoxForm::Xyxy)
        return {first, formula("{0} + {1}")};
    if (from == BoxForm::Xywh)
        return {formula("{0} + {1} / 2"), second};
    return {formula("{0} - {1} / 2"), to == BoxForm::Xyxy ? formula("{0} + {1} / 2") : second};
}

BoxFormulas formulasOf(const ConvertBoxes& conversion) {
    BoxFormulas formulas{.variables = namesOfNumbers(conversion.from.form), .padding = conversion.padding};
    for (const std::size_t axis : {0U, 1U})
        std::tie(formulas.expressions[axis], formulas.expressions[axis + 2]) = convertedAxis(
            conversion.from.form, conversion.to.form, formulas.variables[axis], formulas.variables[axis + 2]);
    if (conversion.from.normalized == conversion.to.normalized)
        return formulas;
    for (std::size_t at = 0; at < 4; ++at) {
        std::string& formula = formulas.expressions[at];
        if (formula.find(' ') != std::string::npos)
            formula = "(" + formula + ")";
        formula = fmt::format("{} {} {}", formula, conversion.to.normalized ? '/' : '*',
                              literalOf(at % 2 == 0 ? conversion.image.width : conversion.image.height));
    }
    return formulas;
}

} // namespace

std::optional<ConvertBoxes> ConvertBoxes::between(BoxFormat from, BoxFormat to, std::span<const Sides> images,
                                                  std::optional<double> padding) {
    const bool hasOneSize = !images.empty() && std::ranges::count(images, images.front()) == std::ssize(images);
    if (from.normalized != to.normalized && !hasOneSize)
        return std::nullopt;
    return ConvertBoxes{from, to, hasOneSize ? images.front() : Sides{}, padding};
}

std::string ConvertBoxes::description() const {
    return fmt::format("convert the boxes from {} to {}", from.title(), to.title());
}

Tensor ConvertBoxes::apply(const Tensor& tensor) const {
    return withBoxesMapped(tensor, [this](const BoxNumbers& numbers) {
        const bool stays = padding && std::ranges::count(numbers, *padding) == 4;
        return stays ? numbers : Corners::of(numbers, from, image).numbers(to, image);
    });
}

std::optional<Op> ConvertBoxes::inverse() const {
    return ConvertBoxes{to, from, image, padding};
}

std::string ConvertBoxes::python(const Python& language) const {
    return formulasOf(*this).python(language);
}

std::string ConvertBoxes::openCv() const {
    return formulasOf(*this).openCv();
}

} // namespace ti::op
