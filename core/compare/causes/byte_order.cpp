#include "core/compare/cause_methods.hpp"

namespace ti {
namespace {

Account narrateByteOrder(const Comparison& comparison) {
    return accountByFinding(comparison, FindingId::MisreadBytes, "with its bytes swapped");
}

} // namespace

const CauseMethods causes::kByteOrder{.narrate = narrateByteOrder, .shownBy = FindingId::MisreadBytes};

} // namespace ti
