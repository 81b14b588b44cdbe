#include "core/base/strings.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/reorientation.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

CauseDescription describeOrientation(const Comparison& comparison) {
    const Orientation orientation = orientationOf(comparison.chain);
    const std::optional<ImageFileInfo>& image = comparison.a->tensor.imageFile;
    const bool byExif = image && Orientation::ofExif(image->exifOrientation) == orientation;
    return {.phrase = std::string(orientation.description()),
            .title = capitalized(std::string(orientation.description())),
            .message =
                fmt::format("B is {}{}.", orientation.description(), byExif ? ", as A's EXIF orientation asks" : ""),
            .fix = {"Remove the flip or turn from B's pipeline; check EXIF handling and the order of x and y.",
                    turning(comparison.b->axes(), orientation.inverse())}};
}

} // namespace

const CauseMethods causes::kOrientation{describeOrientation};

} // namespace ti
