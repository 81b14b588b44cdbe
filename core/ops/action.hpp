#pragma once

#include "core/ops/pipeline.hpp"

namespace ti {

/// What to do, in words and as operations on the tensor.
struct Action {
    std::string text;
    Pipeline pipeline;
    bool isExact = true; ///< Whether the code gives the very values that a correct pipeline would.

    /// A copy that is marked as only near, with a first line of code that says why.
    [[nodiscard]] Action approximate(std::string_view why) const;

    /// For a fix that belongs earlier in the user's pipeline. Its code is only a comment that says how.
    [[nodiscard]] static Action advice(std::string text, std::string how);
    /// For a tensor that is to stay as it is: the code only asserts its shape and dtype.
    [[nodiscard]] static Action keeping(const Tensor& tensor, std::string text);
};

} // namespace ti
