#pragma once

#include "core/rules/tensor_rules.hpp"

namespace ti {

struct Contract {
    std::vector<TensorRules> tensors;
    /// What learning or importing could not apply. Not saved.
    std::vector<std::string> notes;
};

} // namespace ti
