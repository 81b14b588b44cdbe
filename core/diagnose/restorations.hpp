#pragma once

#include "core/diagnose/restoration.hpp"

namespace ti {

/// Each item's restoration. Most items share theirs, so a million of them take little room.
class Restorations {
public:
    Restorations() : m_distinct(1) {}
    /// `usual` applies to every item that is not given its own restoration.
    explicit Restorations(Restoration usual) : m_distinct{std::move(usual)} {}

    [[nodiscard]] const Restoration& of(Index item) const {
        return m_distinct[item < itemsSet() ? m_indexOfItem[item] : 0];
    }
    /// One more than the highest item that was given its own restoration.
    [[nodiscard]] Index itemsSet() const { return std::ssize(m_indexOfItem); }
    /// Changing one of these changes it for all the items that share it.
    [[nodiscard]] std::span<Restoration> distinct() { return m_distinct; }

    void set(Index item, const Restoration& restoration);

private:
    std::vector<Restoration> m_distinct;
    std::vector<std::uint32_t> m_indexOfItem;
};

} // namespace ti
