#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Rounds, and clips to 0..255.
struct RoundLevels {

    [[nodiscard]] static std::string description();
    [[nodiscard]] static double map(Index channel, double value);
    [[nodiscard]] static DType resultType(DType input);
    [[nodiscard]] static std::string python(const Python& language);
    [[nodiscard]] static std::string openCv();
    bool operator==(const RoundLevels&) const = default;
};

} // namespace ti::op
