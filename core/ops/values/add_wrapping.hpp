#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Adds to float levels, modulo 256.
struct AddWrapping {
    Triple offsets;
    int axis;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const AddWrapping&) const = default;
};

} // namespace ti::op
