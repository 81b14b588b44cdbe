#include "core/compare/cause_methods.hpp"

namespace ti {
namespace {

CauseDescription describeRemapped(const Comparison& comparison) {
    return describeRewrite(
        comparison, "with its values mapped to others",
        "Remove the step that maps B's values: a shift of ids, an overflow, a clamp or a tone curve.");
}

} // namespace

const CauseMethods causes::kRemapped{describeRemapped};

} // namespace ti
