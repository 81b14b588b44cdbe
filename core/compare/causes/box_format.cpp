#include "core/compare/cause_methods.hpp"

namespace ti {
namespace {

CauseDescription describeBoxFormat(const Comparison& comparison) {
    return describeRewrite(comparison, "with its boxes in another format", "Convert B's boxes to the format of A's.");
}

} // namespace

const CauseMethods causes::kBoxFormat{describeBoxFormat};

} // namespace ti
