#include "core/rules/keys/boxes/box_mistakes.hpp"

#include "core/base/strings.hpp"
#include "core/ops/boxes/convert_boxes.hpp"
#include "core/ops/boxes/uncross_boxes.hpp"

#include <fmt/core.h>

namespace ti {

BoxMistakes::BoxMistakes(std::span<const BoxTable> tables, BoxFormat wanted) : m_wanted(wanted) {
    std::vector<BoxesOfImage> all;
    for (const BoxTable& table : tables)
        std::ranges::copy(table.set.images, std::back_inserter(all));
    m_reading = readBoxFormat(all);
    m_flipped =
        wanted.form == BoxForm::Xyxy && wanted.normalized == m_reading.format.normalized && lookFlipped(wanted, all);
}

std::optional<BoxFormat> BoxMistakes::evidentFormat() const {
    const bool evident = m_reading.fits && m_reading.decided && m_reading.format.form != m_wanted.form;
    return evident ? std::optional(m_reading.format) : std::nullopt;
}

Action BoxMistakes::explain(Mismatch& mismatch, const BoxTable& table) const {
    if (const std::optional<Action> fix = m_flipped ? verifiedFix(op::UncrossBoxes{}, table) : std::nullopt) {
        mismatch.note = "the boxes look flipped without their two corners being swapped";
        return *fix;
    }
    std::optional<BoxFormat> likely;
    if (m_reading.fits && m_reading.format != m_wanted && !table.findFlaw(m_reading.format))
        likely = m_reading.format;
    else if (table.looksNormalized() && !m_wanted.normalized) // One member of a list may differ from the others.
        likely = BoxFormat{m_wanted.form, true};

    std::optional<Op> repair;
    if (likely) {
        const bool sure = m_reading.decided && likely == m_reading.format;
        mismatch.note = fmt::format("the boxes {} {}", sure ? "look like" : "may be", likely->title());
        if (const auto conversion = op::ConvertBoxes::between(*likely, m_wanted, table.images, table.set.padding))
            repair = *conversion;
    } else if (m_wanted.form == BoxForm::Xyxy) {
        repair = op::UncrossBoxes{};
    }
    return repair ? verifiedFix(*repair, table).value_or(Action{}) : Action{};
}

std::optional<Action> BoxMistakes::verifiedFix(const Op& repair, const BoxTable& table) const {
    const BoxTable repaired(Pipeline{repair}.apply(table.tensor), table.images, table.columns);
    if (repaired.findFlaw(m_wanted))
        return std::nullopt;
    return Action{capitalized(repair.description()) + ".", {repair}};
}

} // namespace ti
