#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Adds one whole number to every id, in the tensor's own type.
struct ShiftIds {
    Index by;
    std::vector<Index> kept; ///< Ids that stay as they are, such as the ignore index 255.

    [[nodiscard]] std::string description() const;
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const ShiftIds&) const = default;
};

} // namespace ti::op
