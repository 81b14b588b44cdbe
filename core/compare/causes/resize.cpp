#include "core/base/number_text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/geometry.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

CauseDescription describeResize(const Comparison& comparison) {
    // The fitted scale is accurate to about one pixel in 200.
    constexpr double kSameScale = 0.005;
    CauseDescription description{
        .phrase = "resized",
        .fix = Action::advice(
            "Resize B with the same library, filter and size as A.",
            "Pillow and torchvision antialias when they shrink; cv2.INTER_LINEAR and INTER_CUBIC do not.")};
    const auto* geometry = comparison.chain.find<Geometry>();
    if (geometry != nullptr && geometry->resizesExactly()) {
        const auto& [filter, across, down, eightBit] = *geometry->exact;
        description.message =
            fmt::format("Resized from {} by {} to {} by {} with {} filter{}.", across.sourceLength, down.sourceLength,
                        across.resized, down.resized, titleOf(filter), eightBit ? "" : ", as floats");
        description.title = fmt::format("Resized to {} by {}", across.resized, down.resized);
        description.filter = filter;
    } else if (geometry != nullptr &&
               std::max(std::abs(geometry->across.step - 1), std::abs(geometry->down.step - 1)) >= kSameScale) {
        description.message =
            fmt::format("B shows the image at {} times A's width and {} times its height.",
                        numberText(1 / geometry->across.step, 3), numberText(1 / geometry->down.step, 3));
    } else {
        description.title = "Another resize filter, or a blur";
        description.phrase = "resampled with another filter, or blurred or sharpened";
        description.message =
            "The difference follows the edges, and vanishes in flat areas and under blur, as between two "
            "resize filters. A blur, a sharpening or a slight warp looks the same.";
    }
    return description;
}

} // namespace

const CauseMethods causes::kResize{describeResize};

} // namespace ti
