#include "core/rules/keys/boxes/box_table.hpp"

#include "core/base/number_text.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Empty if the box is valid.
std::string flawOfBox(const BoxNumbers& numbers, BoxFormat format, std::optional<Sides> image) {
    const Corners box = Corners::of(numbers, format, image.value_or(kUsualImage));
    if (box.isCrossed())
        return format.form == BoxForm::Xyxy ? "crossed corners" : "a size below 0";
    if (box.isEmpty())
        return "an empty box";
    if (format.normalized)
        return box.leaves(image.value_or(kUsualImage)) ? "a box outside 0..1" : "";
    if (image && box.leaves(*image))
        return fmt::format("a box outside its image of {} by {}", image->width, image->height);
    return "";
}

} // namespace

BoxTable::BoxTable(Tensor boxes, std::vector<Sides> sizes, BoxColumns layout)
    : tensor(std::move(boxes)), images(std::move(sizes)), columns(layout) {
    const std::vector<double> values = tensor.values();
    if (images.empty()) {
        set.add("", values, kBoundlessImage, columns);
        if (areNormalized(set.images))
            set.images[0].image = kUsualImage;
    }
    for (std::size_t item = 0; item < images.size(); ++item) {
        const std::size_t each = values.size() / images.size();
        set.add("", std::span(values).subspan(item * each, each), images[item], columns);
    }
}

bool BoxTable::looksNormalized() const {
    const bool hasBoxes = !std::ranges::all_of(set.rows, &std::vector<Index>::empty);
    return isFloat(tensor.dtype()) && hasBoxes && areNormalized(set.images);
}

std::optional<Mismatch> BoxTable::findFlaw(BoxFormat format) const {
    const bool wrongUnit = !format.normalized && looksNormalized();
    const Index valuesEach = tensor.size() / std::ssize(set.images);
    for (Index item = 0; item < std::ssize(set.images); ++item) {
        const std::optional<Sides> image = images.empty() ? std::nullopt : std::optional(images[item]);
        for (std::size_t box = 0; box < set.rows[item].size(); ++box) {
            const BoxNumbers& numbers = set.images[item].boxes[box];
            const std::string flaw = wrongUnit ? "boxes too small to be in pixels" : flawOfBox(numbers, format, image);
            if (flaw.empty())
                continue;
            const Shape index = unravel(item * valuesEach + 4 * set.rows[item][box], tensor.shape);
            const std::string where =
                tensor.rank() > 1 ? " at " + indexText(std::span(index).first(index.size() - 1)) : "";
            return Mismatch{.got = fmt::format("{}: {}{}", flaw, numbersText(numbers, 4), where), .index = index};
        }
    }
    return std::nullopt;
}

} // namespace ti
