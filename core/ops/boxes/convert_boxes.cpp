#include "core/ops/boxes/convert_boxes.hpp"

#include "core/ops/boxes/box_rows.hpp"

#include <fmt/format.h>

namespace ti::op {
namespace {

/// The two numbers of one axis in the form `to`, from those named `place` and `other` in the form `from`.
std::pair<std::string, std::string> convertedAxis(BoxForm from, BoxForm to, const std::string& place,
                                                  const std::string& other) {
    const auto formula = [&](std::string_view text) { return fmt::format(fmt::runtime(text), place, other); };
    if (from == to)
        return {place, other};
    if (from == BoxForm::Xyxy)
        return {to == BoxForm::Xywh ? place : formula("({0} + {1}) / 2"), formula("{1} - {0}")};
    if (from == BoxForm::Xywh)
        return to == BoxForm::Xyxy ? std::pair(place, formula("{0} + {1}"))
                                   : std::pair(formula("{0} + {1} / 2"), other);
    return {formula("{0} - {1} / 2"), to == BoxForm::Xyxy ? formula("{0} + {1} / 2") : other};
}

BoxFormulas formulasOf(const ConvertBoxes& conversion) {
    BoxFormulas formulas{.was = namesOfNumbers(conversion.from.form), .padding = conversion.padding};
    for (const std::size_t axis : {0U, 1U})
        std::tie(formulas.now[axis], formulas.now[axis + 2]) =
            convertedAxis(conversion.from.form, conversion.to.form, formulas.was[axis], formulas.was[axis + 2]);
    if (conversion.from.normalized == conversion.to.normalized)
        return formulas;
    for (std::size_t at = 0; at < 4; ++at) {
        std::string& formula = formulas.now[at];
        formula = fmt::format("{} {} {}", formula.find(' ') == std::string::npos ? formula : "(" + formula + ")",
                              conversion.to.normalized ? '/' : '*',
                              literalOf(at % 2 == 0 ? conversion.image.width : conversion.image.height));
    }
    return formulas;
}

} // namespace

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
