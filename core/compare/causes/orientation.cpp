#include "core/base/text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/turn.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

Account narrateOrientation(const Comparison& comparison) {
    const Orientation turn = orientationOf(comparison.chain);
    const std::optional<PictureFacts>& picture = comparison.a->tensor.picture;
    const bool byExif = picture && Orientation::ofExif(picture->exifOrientation) == turn;
    return {.phrase = std::string(turn.description()),
            .title = capitalized(std::string(turn.description())),
            .message = fmt::format("B is {}{}.", turn.description(), byExif ? ", as A's EXIF orientation asks" : ""),
            .fix = {"Remove the flip or turn from B's pipeline; check EXIF handling and the order of x and y.",
                    turning(comparison.b->axes(), turn.inverse())}};
}

} // namespace

const CauseMethods causes::kOrientation{narrateOrientation};

} // namespace ti
