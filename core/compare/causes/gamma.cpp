#include "core/base/number_text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/value_map.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

CauseDescription describeGamma(const Comparison& comparison) {
    const op::ToneCurve curve = comparison.chain.find<ValueMap>()->gamma;
    const Action fix = Action::advice("Remove the gamma or sRGB conversion from B's pipeline.",
                                      "Some decoders apply a file's gamma or colour profile.");
    if (curve == op::kSrgbToLinear)
        return {.phrase = "converted from sRGB to linear light",
                .title = "Linear light, not sRGB",
                .message = "B's levels are A's with the sRGB curve undone.",
                .fix = fix};
    if (curve == op::kLinearToSrgb)
        return {.phrase = "converted from linear light to sRGB",
                .title = "sRGB, not linear light",
                .message = "B's levels are A's with the sRGB curve applied.",
                .fix = fix};
    return {.phrase = fmt::format("with a gamma of {}", numberText(curve.exponent, 3)),
            .title = "Gamma of " + numberText(curve.exponent, 3),
            .message = fmt::format("B's levels are 255 * (A / 255) ^ {}.", numberText(curve.exponent, 4)),
            .fix = fix};
}

} // namespace

const CauseMethods causes::kGamma{describeGamma};

} // namespace ti
