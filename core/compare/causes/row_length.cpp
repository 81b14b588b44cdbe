#include "core/compare/cause_methods.hpp"

namespace ti {
namespace {

CauseDescription describeRowLength(const Comparison& comparison) {
    return describeByFinding(comparison, FindingId::WrongRowLength, "with the wrong row length");
}

} // namespace

const CauseMethods causes::kRowLength{.describe = describeRowLength, .shownBy = FindingId::WrongRowLength};

} // namespace ti
