#include "core/rules/keys/boxes/box_table.hpp"

#include "core/base/number_text.hpp"
#include "core/ops/boxes/box_rows.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ti {
namespace {

struct TableRow {
    Index number;
    std::size_t image;
    BoxNumbers numbers;
};

std::vector<TableRow> realRowsOf(const BoxTable& table) {
    if (table.tensor.size() == 0)
        return {};
    const std::vector<BoxNumbers> all = op::boxRowsOf(table.tensor);
    const std::size_t perImage = all.size() / std::max<std::size_t>(table.images.size(), 1);
    std::vector<TableRow> rows;
    for (std::size_t at = 0; at < all.size(); ++at) {
        const bool pads = isPaddingBox(all[at]) && (table.padsWithZeros || all[at][0] < 0);
        if (!pads && std::ranges::all_of(all[at], [](double number) { return std::isfinite(number); }))
            rows.push_back({static_cast<Index>(at), at / perImage, all[at]});
    }
    return rows;
}

bool areNormalized(const std::vector<TableRow>& rows) {
    return !rows.empty() && std::ranges::all_of(rows, couldBeNormalized, &TableRow::numbers);
}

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

std::vector<BoxesOfImage> BoxTable::boxes() const {
    const std::vector<TableRow> rows = realRowsOf(*this);
    std::vector<BoxesOfImage> all;
    for (const Sides& sides : images)
        all.push_back({sides});
    if (all.empty())
        all.push_back({areNormalized(rows) ? kUsualImage : kBoundlessImage});
    for (const TableRow& row : rows)
        all[row.image].boxes.push_back(row.numbers);
    return all;
}

bool BoxTable::looksNormalized() const {
    return isFloat(tensor.dtype()) && areNormalized(realRowsOf(*this));
}

std::optional<Mismatch> BoxTable::findFlaw(BoxFormat format) const {
    const bool wrongUnit = !format.normalized && looksNormalized();
    for (const TableRow& row : realRowsOf(*this)) {
        const std::optional<Sides> image = images.empty() ? std::nullopt : std::optional(images[row.image]);
        const std::string flaw = wrongUnit ? "boxes too small to be in pixels" : flawOfBox(row.numbers, format, image);
        if (flaw.empty())
            continue;
        const Shape index = unravel(4 * row.number, tensor.shape);
        const std::string where = tensor.rank() > 1 ? " at " + indexText(std::span(index).first(index.size() - 1)) : "";
        return Mismatch{.got = fmt::format("{}: {}{}", flaw, numbersText(row.numbers, 4), where), .index = index};
    }
    return std::nullopt;
}

} // namespace ti
