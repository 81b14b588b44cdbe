#include "core/compare/chain/chain.hpp"

namespace ti {

Chain Chain::only(const CauseSet& kept) const {
    Chain part = *this;
    for (const CauseId cause : causes)
        if (!kept.contains(cause))
            part.m_dropped.insert(part.causes.extract(cause));
    return part;
}

Index Chain::partnerOf(Index item) const {
    return itemOfA.empty() || drops(CauseId::BatchOrder) ? item : itemOfA[item];
}

Alignment Chain::alignment(Index channelsOfA) const {
    Alignment alignment{.channelsOfA = channelsOfA};
    for (const StoredPart& stored : m_parts)
        stored.addTo(stored.part, alignment, *this);
    return alignment;
}

void Chain::insert(StoredPart stored) {
    const auto place = std::ranges::upper_bound(m_parts, stored.stage, {}, &StoredPart::stage);
    m_parts.insert(place, std::move(stored));
}

} // namespace ti
