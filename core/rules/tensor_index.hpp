#pragma once

#include "core/rules/tensor_rules.hpp"

#include <unordered_map>

namespace ti {

/// Finds a contract's tensors by name in constant time. They must outlive the index, and must not be moved.
class TensorIndex {
public:
    explicit TensorIndex(std::span<const TensorRules> tensors);

    /// The first with this name, else the first whose name differs only in case, else null.
    [[nodiscard]] const TensorRules* find(const std::string& name) const;
    /// The tensor that a rule of `own` refers to; a list's name may lack its ".*". Rejects unknown names and `own`.
    [[nodiscard]] const TensorRules& other(const std::string& name, const TensorRules& own) const;

private:
    std::unordered_map<std::string, const TensorRules*> m_byName;
    std::unordered_map<std::string, const TensorRules*> m_byLoweredName;
};

} // namespace ti
