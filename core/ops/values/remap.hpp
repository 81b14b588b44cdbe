#pragma once

#include "core/ops/op.hpp"

#include <map>

namespace ti::op {

/// Replaces some whole numbers by others, all at once, giving int64.
struct Remap {
    std::map<Index, Index> table;

    [[nodiscard]] static std::string description();
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Remap&) const = default;
};

} // namespace ti::op
