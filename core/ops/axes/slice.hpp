#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Keeps the positions from `first` up to `end` along one axis.
struct Slice {
    int axis;
    Index first;
    Index end;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Slice&) const = default;
};

} // namespace ti::op
