#pragma once

#include "core/base/index.hpp"

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

namespace ti {

class CheckedTensor;

/// What the tensors of one check know of each other. Each answer takes constant time, since a contract for a
/// checkpoint lists thousands of them.
class SiblingTensors {
public:
    struct AxisUse {
        const CheckedTensor* owner;
        Index size;
    };

    /// The tensors of the contract that the sample has, in its order. They and their rules must outlive this.
    explicit SiblingTensors(std::span<CheckedTensor> subjects);

    /// By its name in the contract; null if the sample lacks it.
    [[nodiscard]] CheckedTensor* find(std::string_view name) const;
    /// The member with this number of the list that a pattern names; null if the sample lacks it.
    [[nodiscard]] CheckedTensor* find(const std::string& pattern, Index member) const;
    /// How many members the sample has of the list that a pattern names.
    [[nodiscard]] Index lengthOf(const std::string& pattern) const;
    /// The first with a stated and a recorded device, else the first with a recorded one, else null.
    [[nodiscard]] const CheckedTensor* deviceLeader() const { return m_deviceLeader; }

    /// The first tensor that claimed an axis of this name; null if none has. What a list's member claims holds only
    /// for the members with its number.
    [[nodiscard]] const AxisUse* firstUse(std::string_view axis, const CheckedTensor& asking) const;
    void claim(std::string_view axis, AxisUse use);

private:
    using AxisUses = std::unordered_map<std::string_view, AxisUse>;

    std::unordered_map<std::string_view, CheckedTensor*> m_byName;
    std::unordered_map<std::string, std::unordered_map<Index, CheckedTensor*>> m_lists;
    AxisUses m_axes;
    std::unordered_map<Index, AxisUses> m_axesByMember;
    const CheckedTensor* m_deviceLeader = nullptr;
};

} // namespace ti
