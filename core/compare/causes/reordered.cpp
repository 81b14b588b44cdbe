#include "core/compare/cause_methods.hpp"

namespace ti {
namespace {

CauseDescription describeReordered(const Comparison& comparison) {
    return describeRewrite(comparison, "with its elements in another order",
                           "Put B's rows or elements in A's order; check how patches, points or files are enumerated.");
}

} // namespace

const CauseMethods causes::kReordered{describeReordered};

} // namespace ti
