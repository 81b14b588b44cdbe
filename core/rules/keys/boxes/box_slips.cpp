#include "core/rules/keys/boxes/box_slips.hpp"

#include "core/base/text.hpp"
#include "core/ops/boxes/box_rows.hpp"
#include "core/ops/boxes/convert_boxes.hpp"
#include "core/ops/boxes/uncross_boxes.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Whether some images have crossed corners, and each of those has all its boxes crossed along one and the same
/// axis. Another format's numbers cross here and there.
bool crossByImage(const std::vector<BoxesOfImage>& images) {
    bool any = false;
    for (const BoxesOfImage& one : images) {
        const auto across = std::ranges::count_if(one.boxes, [](const BoxNumbers& box) { return box[2] < box[0]; });
        const auto down = std::ranges::count_if(one.boxes, [](const BoxNumbers& box) { return box[3] < box[1]; });
        if (across + down > 0 && (std::min(across, down) > 0 || across + down < std::ssize(one.boxes)))
            return false;
        any = any || across + down > 0;
    }
    return any;
}

/// Nothing if it needs a size, and the table's images have none or several.
std::optional<Op> conversionOf(const BoxTable& table, BoxFormat from, BoxFormat to) {
    const std::vector<Sides>& sides = table.images;
    const bool oneSize = !sides.empty() && std::ranges::count(sides, sides.front()) == std::ssize(sides);
    if (from.normalized != to.normalized && !oneSize)
        return std::nullopt;
    return op::ConvertBoxes{from, to, oneSize ? sides.front() : Sides{},
                            op::negativePaddingIn(op::boxRowsOf(table.tensor))};
}

} // namespace

BoxSlips::BoxSlips(std::span<const BoxTable> tables, BoxFormat wanted) : m_wanted(wanted) {
    std::vector<BoxesOfImage> all;
    for (const BoxTable& table : tables)
        std::ranges::move(table.boxes(), std::back_inserter(all));
    m_reading = readBoxFormat(all);
    m_flipped = wanted.form == BoxForm::Xyxy && wanted.normalized == m_reading.format.normalized && crossByImage(all);
}

std::optional<BoxFormat> BoxSlips::evidentFormat() const {
    const bool evident = m_reading.fits && m_reading.decided && m_reading.format.form != m_wanted.form;
    return evident ? std::optional(m_reading.format) : std::nullopt;
}

void BoxSlips::explain(Mismatch& mismatch, const BoxTable& table) const {
    if (m_flipped) {
        offer(op::UncrossBoxes{}, mismatch, table);
        if (!mismatch.fix.text.empty()) {
            mismatch.note = "a flip that does not exchange the two corners leaves them so";
            return;
        }
    }
    std::optional<BoxFormat> likely;
    if (m_reading.fits && m_reading.format != m_wanted && !table.findFlaw(m_reading.format))
        likely = m_reading.format;
    else if (table.looksNormalized() && !m_wanted.normalized) // One member may be unlike the others.
        likely = BoxFormat{m_wanted.form, true};
    if (likely) {
        const bool sure = m_reading.decided && likely == m_reading.format;
        mismatch.note = fmt::format("the boxes {} {}", sure ? "look like" : "may be", likely->title());
        if (const std::optional<Op> conversion = conversionOf(table, *likely, m_wanted))
            offer(*conversion, mismatch, table);
    } else if (m_wanted.form == BoxForm::Xyxy) {
        offer(op::UncrossBoxes{}, mismatch, table);
    }
}

void BoxSlips::offer(const Op& mend, Mismatch& mismatch, const BoxTable& table) const {
    BoxTable mended = table;
    mended.tensor = Pipeline{mend}.apply(table.tensor);
    if (!mended.findFlaw(m_wanted))
        mismatch.fix = {capitalized(mend.description()) + ".", {mend}};
}

} // namespace ti
