#include "core/compare/cause_kind.hpp"

#include "core/compare/cause_methods.hpp"

namespace ti {
namespace {

constexpr std::array kCauses{
#define TI_CAUSE(name, id, urgency, fromSource, inCode, title)                                                         \
    CauseKind{id, urgency, FromSource::fromSource, InCode::inCode, title, &causes::k##name},
#include "core/compare/causes.def"
#undef TI_CAUSE
};

} // namespace

std::span<const CauseKind> allCauseKinds() {
    return kCauses;
}

const CauseKind& kindOf(CauseId id) {
    return kCauses[static_cast<std::size_t>(id)];
}

} // namespace ti
