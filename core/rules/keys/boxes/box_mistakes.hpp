#pragma once

#include "core/rules/keys/boxes/box_table.hpp"

namespace ti {

/// Works out, from all the boxes of a list or a table, why some are not in the expected format.
class BoxMistakes {
public:
    BoxMistakes(std::span<const BoxTable> tables, BoxFormat wanted);

    /// Another format that the boxes are evidently in, even if each of them could pass for the wanted one.
    [[nodiscard]] std::optional<BoxFormat> evidentFormat() const;
    /// Sets the note of a table's mismatch, and returns the fix. The fix is empty unless it makes the table pass.
    [[nodiscard]] Action explain(Mismatch& mismatch, const BoxTable& table) const;

private:
    [[nodiscard]] std::optional<Action> verifiedFix(const Op& repair, const BoxTable& table) const;

    BoxFormat m_wanted;
    BoxReading m_reading;
    bool m_flipped = false;
};

} // namespace ti
