#pragma once

#include "core/rules/import/config.hpp"
#include "core/rules/import/hugging_face/processor_class.hpp"
#include "core/rules/keys/size_range.hpp"

namespace ti {

/// The sizes that a processor's images can have, whatever it is given.
struct OutputSides {
    SizeRange height;
    SizeRange width;
    SizeRange longSide; ///< Only where it says more than the other two.

    [[nodiscard]] bool areFixed() const { return height.isFixed() && width.isFixed(); }
};

[[nodiscard]] OutputSides outputSides(std::span<const SizeStep> steps, Config& config);

} // namespace ti
