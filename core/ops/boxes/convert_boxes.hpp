#pragma once

#include "core/meaning/targets/box_format.hpp"
#include "core/ops/op.hpp"

namespace ti::op {

/// Rewrites the four numbers along the last axis in another format, giving float32.
struct ConvertBoxes {
    BoxFormat from;
    BoxFormat to;
    Sides image; ///< It matters only if one format is normalized and the other is not.
    /// Rows filled with this number are padding, and are left unchanged. Rows of 0 stay 0 in any case.
    std::optional<double> padding;

    /// Nothing if the conversion needs the size of an image, and there are no images or they differ in size.
    [[nodiscard]] static std::optional<ConvertBoxes>
    between(BoxFormat from, BoxFormat to, std::span<const Sides> images, std::optional<double> padding);

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::optional<Op> inverse() const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const ConvertBoxes&) const = default;
};

} // namespace ti::op
