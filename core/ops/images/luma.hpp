#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// One channel of BT.601 grey, in levels, from the first three.
struct Luma {
    Scaling levels;

    [[nodiscard]] static std::string description();
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    bool operator==(const Luma&) const = default;
};

} // namespace ti::op
