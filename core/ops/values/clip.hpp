#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Brings every value within two limits.
struct Clip {
    double low;
    double high;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Clip&) const = default;
};

} // namespace ti::op
