#pragma once

#include "core/rules/import/config.hpp"
#include "core/rules/import/hugging_face/processor_class.hpp"
#include "core/rules/keys/size_range.hpp"

namespace ti {

/// The range of image sizes that a processor can output, for any input.
struct OutputSides {
    SizeRange height;
    SizeRange width;
    SizeRange longSide; ///< Set only if it adds to what `height` and `width` say.

    [[nodiscard]] bool areFixed() const { return height.isFixed() && width.isFixed(); }
};

[[nodiscard]] OutputSides outputSides(std::span<const SizeStep> steps, Config& config);

} // namespace ti
