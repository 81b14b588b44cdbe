#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Puts the smaller corner first in boxes that are given by two corners, giving float32.
struct UncrossBoxes {
    [[nodiscard]] static std::string description();
    [[nodiscard]] static Tensor apply(const Tensor& tensor);
    [[nodiscard]] static std::string python(const Python& language);
    [[nodiscard]] static std::string openCv();
    bool operator==(const UncrossBoxes&) const = default;
};

} // namespace ti::op
