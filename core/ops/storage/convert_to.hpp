#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Converts to the array type of another library.
struct ConvertTo {
    Backend backend;

    [[nodiscard]] static std::string description();
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] static std::string openCv();
    bool operator==(const ConvertTo&) const = default;
};

} // namespace ti::op
