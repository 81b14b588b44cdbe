#include "core/rules/tensor_index.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace ti {

TensorIndex::TensorIndex(std::span<const TensorRules> tensors) {
    for (const TensorRules& rules : tensors) {
        m_byName.try_emplace(rules.name(), &rules);
        m_byLoweredName.try_emplace(lowered(rules.name()), &rules);
    }
}

const TensorRules* TensorIndex::find(const std::string& name) const {
    if (const auto exact = m_byName.find(name); exact != m_byName.end())
        return exact->second;
    const auto similar = m_byLoweredName.find(lowered(name));
    return similar == m_byLoweredName.end() ? nullptr : similar->second;
}

const TensorRules& TensorIndex::other(const std::string& name, const TensorRules& own) const {
    const TensorRules* found = find(name);
    if (found == nullptr)
        found = find(name + ".*");
    if (found == nullptr || found == &own)
        reject("'{}' is not another tensor of this contract", name);
    return *found;
}

} // namespace ti
