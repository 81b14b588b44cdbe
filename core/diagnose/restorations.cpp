#include "core/diagnose/restorations.hpp"

namespace ti {

void Restorations::set(Index item, const Restoration& restoration) {
    // Neighbouring items tend to share a restoration. The short look back keeps the cost linear when none do.
    constexpr std::ptrdiff_t kLookBack = 16;
    const auto recent = m_distinct.end() - std::min(std::ssize(m_distinct), kLookBack);
    auto same =
        std::find_if(recent, m_distinct.end(), [&](const Restoration& known) { return known.sameAs(restoration); });
    if (same == m_distinct.end())
        same = m_distinct.insert(m_distinct.end(), restoration);
    m_indexOfItem.resize(std::max(itemsSet(), item + 1));
    m_indexOfItem[item] = static_cast<std::uint32_t>(same - m_distinct.begin());
}

} // namespace ti
