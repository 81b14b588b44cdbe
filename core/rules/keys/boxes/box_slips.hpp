#pragma once

#include "core/rules/keys/boxes/box_table.hpp"

namespace ti {

/// What all the boxes of a list or a table say about why some are not in the wanted format.
class BoxSlips {
public:
    BoxSlips(std::span<const BoxTable> tables, BoxFormat wanted);

    /// Another format that the boxes are evidently in, even if each of them could pass for the wanted one.
    [[nodiscard]] std::optional<BoxFormat> evidentFormat() const;
    /// Gives a table's mismatch its note, and returns the fix. That is empty unless it makes the table pass.
    [[nodiscard]] Action explain(Mismatch& mismatch, const BoxTable& table) const;

private:
    [[nodiscard]] std::optional<Action> verifiedFix(const Op& repair, const BoxTable& table) const;

    BoxFormat m_wanted;
    BoxReading m_reading;
    bool m_flipped = false;
};

} // namespace ti
