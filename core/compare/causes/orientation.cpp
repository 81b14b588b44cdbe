#include "core/base/text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/turn.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

Account narrateOrientation(const Comparison& comparison) {
    const Orientation turn = orientationOf(comparison.chain);
    const std::optional<ImageFileInfo>& image = comparison.a->tensor.imageFile;
    const bool byExif = image && Orientation::ofExif(image->exifOrientation) == turn;
    return {.phrase = std::string(turn.description()),
            .title = capitalized(std::string(turn.description())),
            .message = fmt::format("B is {}{}.", turn.description(), byExif ? ", as A's EXIF orientation asks" : ""),
            .fix = {"Remove the flip or turn from B's pipeline; check EXIF handling and the order of x and y.",
                    turning(comparison.b->axes(), turn.inverse())}};
}

} // namespace

const CauseMethods causes::kOrientation{narrateOrientation};

} // namespace ti
