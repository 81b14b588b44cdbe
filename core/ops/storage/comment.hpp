#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Changes nothing: a remark in the code.
struct Comment {
    std::string text;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] static Tensor apply(const Tensor& tensor);
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Comment&) const = default;
};

} // namespace ti::op
