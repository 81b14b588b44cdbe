#include "core/rules/peers.hpp"

#include "core/rules/subject.hpp"

namespace ti {

Peers::Peers(std::span<Subject> subjects) {
    const auto statesDevice = [](const Subject& subject) { return subject.rules().find(RuleKey::Device) != nullptr; };
    for (Subject& subject : subjects) {
        if (!subject.isMember())
            m_byName.try_emplace(subject.rules().name(), &subject);
        if (const std::optional<ListPlace>& place = subject.place())
            m_lists[place->pattern].try_emplace(place->member, &subject);
        const bool leads = m_deviceLeader == nullptr || (statesDevice(subject) && !statesDevice(*m_deviceLeader));
        if (leads && subject.tensor().device)
            m_deviceLeader = &subject;
    }
}

Subject* Peers::find(std::string_view name) const {
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? nullptr : found->second;
}

Subject* Peers::find(const std::string& pattern, Index member) const {
    const auto list = m_lists.find(pattern);
    return list != m_lists.end() && list->second.contains(member) ? list->second.at(member) : nullptr;
}

Index Peers::lengthOf(const std::string& pattern) const {
    const auto list = m_lists.find(pattern);
    return list == m_lists.end() ? 0 : std::ssize(list->second);
}

const Peers::AxisUse* Peers::firstUse(std::string_view axis, const Subject& asking) const {
    if (const auto found = m_axes.find(axis); found != m_axes.end())
        return &found->second;
    const auto own = asking.place() ? m_axesByMember.find(asking.place()->member) : m_axesByMember.end();
    return own != m_axesByMember.end() && own->second.contains(axis) ? &own->second.at(axis) : nullptr;
}

void Peers::claim(std::string_view axis, AxisUse use) {
    const std::optional<ListPlace>& place = use.owner->place();
    (place ? m_axesByMember[place->member] : m_axes).try_emplace(axis, use);
}

} // namespace ti
