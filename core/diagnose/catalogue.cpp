#include "core/diagnose/catalogue.hpp"

#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

constexpr std::array kCatalogue{
#define TI_FINDING(name, id, harm, silences, notice, shortTitle)                                                       \
    FindingKind{id, Harm::harm, Silences::silences, Notice::notice, shortTitle, &detectors::k##name},
#include "core/diagnose/findings.def"
#undef TI_FINDING
};

} // namespace

std::span<const FindingKind> allFindingKinds() {
    return kCatalogue;
}

const FindingKind& kindOf(FindingId id) {
    return kCatalogue[static_cast<std::size_t>(id)];
}

} // namespace ti
