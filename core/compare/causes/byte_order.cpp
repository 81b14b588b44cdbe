#include "core/compare/cause_methods.hpp"

namespace ti {
namespace {

CauseDescription describeByteOrder(const Comparison& comparison) {
    return describeByFinding(comparison, FindingId::MisreadBytes, "with its bytes swapped");
}

} // namespace

const CauseMethods causes::kByteOrder{.describe = describeByteOrder, .shownBy = FindingId::MisreadBytes};

} // namespace ti
