#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// NaN and Inf become 0.
struct ZeroNonFinite {

    [[nodiscard]] static std::string description();
    [[nodiscard]] static double map(Index channel, double value);
    [[nodiscard]] static DType resultType(DType input);
    [[nodiscard]] static std::string python(const Python& language);
    [[nodiscard]] static std::string openCv();
    bool operator==(const ZeroNonFinite&) const = default;
};

} // namespace ti::op
