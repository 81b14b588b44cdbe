#pragma once

#include "core/rules/tensor_rules.hpp"

namespace ti {

struct Contract {
    std::vector<TensorRules> tensors;
    /// What learning or importing could not apply. Not saved.
    std::vector<std::string> notes;

    /// A contract with only the implied rules: a file's default entry can be read, and holds no NaN or Inf.
    [[nodiscard]] static Contract minimal() { return {{TensorRules()}}; }
};

} // namespace ti
