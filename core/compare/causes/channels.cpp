#include "core/base/number_text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/value_map.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

CauseDescription describeChannels(const Comparison& comparison) {
    const ValueMap& values = *comparison.chain.find<ValueMap>();
    const Action fix = Action::advice("Read the image in the same colour mode for both.",
                                      "Pillow: image.convert(\"RGB\"); OpenCV: cv2.IMREAD_COLOR");
    if (values.isGrey())
        return {.phrase = "converted to grey",
                .title = "Converted to grey",
                .message = "B is A's BT.601 luma.",
                .fix = fix};
    const bool repeated = comparison.a->view.channels() == 1;
    return {.phrase = repeated ? "with its one channel repeated" : "with fewer channels",
            .title = repeated ? "One channel repeated" : "Channels dropped",
            .message = fmt::format("B's channels are A's {}.", indexText(values.channels)),
            .fix = fix};
}

} // namespace

const CauseMethods causes::kChannels{describeChannels};

} // namespace ti
