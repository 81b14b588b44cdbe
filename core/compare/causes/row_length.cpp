#include "core/compare/cause_methods.hpp"

namespace ti {
namespace {

Account narrateRowLength(const Comparison& comparison) {
    return accountByFinding(comparison, FindingId::WrongRowLength, "with the wrong row length");
}

} // namespace

const CauseMethods causes::kRowLength{.narrate = narrateRowLength, .shownBy = FindingId::WrongRowLength};

} // namespace ti
