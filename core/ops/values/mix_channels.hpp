#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/ops/op.hpp"

namespace ti::op {

/// Each of three channels becomes a weighted sum of all three, plus an offset. The result is float32.
struct MixChannels {
    std::array<Triple, 3> weights; ///< One row for each channel of the result.
    Triple offsets;
    int axis; ///< Counted from the end.

    [[nodiscard]] static std::string description();
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const MixChannels&) const = default;
};

} // namespace ti::op
