#include "core/meaning/targets/box_format.hpp"

#include "core/base/error.hpp"
#include "core/base/names.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <algorithm>

namespace ti {
namespace {

constexpr std::array<std::string_view, 3> kBoxFormNames{"xyxy", "xywh", "cxcywh"};

Sides unitOf(BoxFormat format, Sides image) {
    return format.normalized ? image : Sides{};
}

} // namespace

std::string_view nameOf(BoxForm form) {
    return kBoxFormNames[static_cast<std::size_t>(form)];
}

BoxForm parseBoxForm(std::string_view name) {
    return parseName<BoxForm>("box format", kBoxFormNames, name);
}

std::string BoxFormat::title() const {
    return std::string(nameOf(form)) + (normalized ? " from 0 to 1" : " in pixels");
}

BoxFormat parseBoxFormat(std::string_view text) {
    const std::vector<std::string> words = split(lowered(text), ", ");
    if (words.empty() || words.size() > 2 || (words.size() == 2 && words[1] != "normalized"))
        reject("the box format '{}' is not of the form xywh or cxcywh,normalized", printable(text));
    return {parseBoxForm(words[0]), words.size() == 2};
}

Corners Corners::of(const BoxNumbers& numbers, BoxFormat format, Sides image) {
    const Sides unit = unitOf(format, image);
    const double x = numbers[0] * unit.width;
    const double y = numbers[1] * unit.height;
    const double third = numbers[2] * unit.width;
    const double fourth = numbers[3] * unit.height;
    switch (format.form) {
    case BoxForm::Xywh: return {x, y, x + third, y + fourth};
    case BoxForm::Cxcywh: return {x - third / 2, y - fourth / 2, x + third / 2, y + fourth / 2};
    default: return {x, y, third, fourth};
    }
}

BoxNumbers Corners::numbers(BoxFormat format, Sides image) const {
    BoxNumbers pixels{left, top, right, bottom};
    if (format.form == BoxForm::Xywh)
        pixels = {left, top, width(), height()};
    else if (format.form == BoxForm::Cxcywh)
        pixels = {(left + right) / 2, (top + bottom) / 2, width(), height()};
    const Sides unit = unitOf(format, image);
    return {pixels[0] / unit.width, pixels[1] / unit.height, pixels[2] / unit.width, pixels[3] / unit.height};
}

Corners Corners::uncrossed() const {
    return {std::min(left, right), std::min(top, bottom), std::max(left, right), std::max(top, bottom)};
}

bool Corners::leaves(Sides image) const {
    // Datasets that count pixels from 1, and a resize that rounds the image's sides, are off by about a pixel.
    constexpr double kRounding = 1.5;
    const Corners box = uncrossed();
    return box.left < -kRounding || box.top < -kRounding || box.right > image.width + kRounding ||
           box.bottom > image.height + kRounding;
}

bool isPaddingBox(const BoxNumbers& numbers) {
    return numbers[0] <= 0 && std::ranges::count(numbers, numbers[0]) == 4;
}

Corners clippedTo(Sides image, const Corners& box) {
    return {std::max(box.left, 0.0), std::max(box.top, 0.0), std::min(box.right, image.width),
            std::min(box.bottom, image.height)};
}

} // namespace ti
