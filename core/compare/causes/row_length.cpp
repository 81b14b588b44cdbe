#include "core/compare/cause_methods.hpp"

namespace ti {
namespace {

Account describeRowLength(const Comparison& comparison) {
    return accountByFinding(comparison, FindingId::WrongRowLength, "with the wrong row length");
}

} // namespace

const CauseMethods causes::kRowLength{.describe = describeRowLength, .shownBy = FindingId::WrongRowLength};

} // namespace ti
