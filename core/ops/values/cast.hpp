#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Floats round; integers drop the fraction and wrap.
struct Cast {
    DType dtype;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] DType resultType(DType input) const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Cast&) const = default;
};

} // namespace ti::op
