#include "core/base/number_text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/value_map.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

CauseDescription describeGamma(const Comparison& comparison) {
    const double gamma = comparison.chain.find<ValueMap>()->gamma;
    return {.phrase = fmt::format("with a gamma of {}", numberText(gamma, 3)),
            .title = "Gamma of " + numberText(gamma, 3),
            .message = fmt::format("B's levels are 255 * (A / 255) ^ {}.", numberText(gamma, 4)),
            .fix = Action::advice("Remove the gamma or sRGB conversion from B's pipeline.",
                                  "Some decoders apply a file's gamma or colour profile.")};
}

} // namespace

const CauseMethods causes::kGamma{describeGamma};

} // namespace ti
