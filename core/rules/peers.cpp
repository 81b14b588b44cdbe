#include "core/rules/peers.hpp"

#include "core/rules/subject.hpp"

namespace ti {

Peers::Peers(std::span<Subject> subjects) {
    const auto statesDevice = [](const Subject& subject) { return subject.rules().find(RuleKey::Device) != nullptr; };
    for (Subject& subject : subjects) {
        m_byName.try_emplace(subject.rules().name(), &subject);
        const bool leads = m_deviceLeader == nullptr || (statesDevice(subject) && !statesDevice(*m_deviceLeader));
        if (leads && subject.tensor().device)
            m_deviceLeader = &subject;
    }
}

Subject* Peers::find(std::string_view name) const {
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? nullptr : found->second;
}

const Peers::AxisUse* Peers::firstUse(std::string_view axis) const {
    const auto found = m_axes.find(axis);
    return found == m_axes.end() ? nullptr : &found->second;
}

} // namespace ti
