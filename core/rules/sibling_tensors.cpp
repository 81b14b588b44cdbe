#include "core/rules/sibling_tensors.hpp"

#include "core/rules/checked_tensor.hpp"

namespace ti {

SiblingTensors::SiblingTensors(std::span<CheckedTensor> subjects) {
    const auto statesDevice = [](const CheckedTensor& subject) {
        return subject.rules().find(RuleKey::Device) != nullptr;
    };
    for (CheckedTensor& subject : subjects) {
        if (!subject.isMember())
            m_byName.try_emplace(subject.rules().name(), &subject);
        if (const std::optional<ListPlace>& place = subject.place())
            m_lists[place->pattern].try_emplace(place->member, &subject);
        const bool leads = m_deviceLeader == nullptr || (statesDevice(subject) && !statesDevice(*m_deviceLeader));
        if (leads && subject.tensor().device)
            m_deviceLeader = &subject;
    }
}

CheckedTensor* SiblingTensors::find(std::string_view name) const {
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? nullptr : found->second;
}

CheckedTensor* SiblingTensors::find(const std::string& pattern, Index member) const {
    const auto list = m_lists.find(pattern);
    return list != m_lists.end() && list->second.contains(member) ? list->second.at(member) : nullptr;
}

Index SiblingTensors::lengthOf(const std::string& pattern) const {
    const auto list = m_lists.find(pattern);
    return list == m_lists.end() ? 0 : std::ssize(list->second);
}

const SiblingTensors::AxisUse* SiblingTensors::firstUse(std::string_view axis, const CheckedTensor& asking) const {
    if (const auto found = m_axes.find(axis); found != m_axes.end())
        return &found->second;
    const auto own = asking.place() ? m_axesByMember.find(asking.place()->member) : m_axesByMember.end();
    return own != m_axesByMember.end() && own->second.contains(axis) ? &own->second.at(axis) : nullptr;
}

void SiblingTensors::claim(std::string_view axis, AxisUse use) {
    const std::optional<ListPlace>& place = use.owner->place();
    (place ? m_axesByMember[place->member] : m_axes).try_emplace(axis, use);
}

} // namespace ti
