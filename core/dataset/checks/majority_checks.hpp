#pragma once

#include "core/dataset/checks/item_facts.hpp"
#include "core/rules/majority/majority.hpp"

namespace ti {

/// What most items of a dataset are like. It is taken from a sample, so that each further item is judged as it is read.
class UsualItem {
public:
    explicit UsualItem(std::span<const ItemFacts> sample);

    /// Reports how the item is unlike most, and returns whether its values may then be on another scale.
    bool check(Index item, const ItemFacts& facts, DefectLog& log) const;
    /// A sentence on what most tensors are. It is empty for image files, and if there is no majority.
    [[nodiscard]] const std::string& text() const { return m_text; }

private:
    std::optional<ImageStorage> m_storage;
    Majority m_tensors;
    std::vector<FindingId> m_commonGuesses;
    std::string m_text;
};

} // namespace ti
