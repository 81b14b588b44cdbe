#pragma once

#include "core/rules/tensor_rules.hpp"

#include <unordered_map>

namespace ti {

/// Finds a contract's tensors by name in constant time. They must outlive it, and stay where they are.
class TensorIndex {
public:
    explicit TensorIndex(std::span<const TensorRules> tensors);

    /// The first with this name, else the first whose name differs only in case, else null.
    [[nodiscard]] const TensorRules* find(const std::string& name) const;
    /// What a rule of `own` means by a name, which for a list may lack its ".*". Rejects one that is no other tensor.
    [[nodiscard]] const TensorRules& other(const std::string& name, const TensorRules& own) const;

private:
    std::unordered_map<std::string, const TensorRules*> m_byName;
    std::unordered_map<std::string, const TensorRules*> m_byLoweredName;
};

} // namespace ti
