#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Multiplies by one number, in the tensor's own float type.
struct Multiply {
    double factor;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    [[nodiscard]] std::optional<Op> inverse() const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Multiply&) const = default;
};

} // namespace ti::op
