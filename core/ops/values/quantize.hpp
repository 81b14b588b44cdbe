#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Rounds as a narrower type would, and keeps the result as float32.
struct Quantize {
    DType dtype; ///< UInt8 means that the pixels were rounded before `levels` normalized them.
    Scaling levels;
    bool truncated = false;
    int axis = -1;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    bool operator==(const Quantize&) const = default;
};

} // namespace ti::op
