#pragma once

#include "core/base/index.hpp"

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

namespace ti {

class CheckedTensor;

/// Lets a rule look up the other tensors of the same check. Each lookup takes constant time, since a contract for a
/// checkpoint lists thousands of tensors.
class SiblingTensors {
public:
    struct AxisUse {
        const CheckedTensor* owner;
        Index size;
    };

    /// `subjects` are the contract's tensors that the sample has, in order. They and their rules must outlive this.
    explicit SiblingTensors(std::span<CheckedTensor> subjects);

    /// By its name in the contract; null if the sample lacks it.
    [[nodiscard]] CheckedTensor* find(std::string_view name) const;
    /// The member with this number of the list that a pattern names; null if the sample lacks it.
    [[nodiscard]] CheckedTensor* find(const std::string& pattern, Index member) const;
    /// How many members the sample has of the list that a pattern names.
    [[nodiscard]] Index lengthOf(const std::string& pattern) const;
    /// The others must share this tensor's device. It is the first with a device, preferring one with a device rule.
    [[nodiscard]] const CheckedTensor* deviceLeader() const { return m_deviceLeader; }

    /// The first tensor that used an axis of this name; null if none has. A size that a list's member sets applies only
    /// to the members with the same index.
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
