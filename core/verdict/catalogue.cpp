#include "core/verdict/catalogue.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <array>

namespace ti {
namespace {

constexpr std::array kCatalogue{
#define TI_FINDING(name, tensor, step, model, id, topic, worst, notice, harm, hides, shortTitle)                       \
    FindingKind{id, Topic::topic, Severity::worst, Notice::notice, Harm::harm, Hides::hides, shortTitle},
#include "core/verdict/findings.def"
#undef TI_FINDING
};

} // namespace

std::span<const FindingKind> allFindingKinds() {
    return kCatalogue;
}

const FindingKind& kindOf(FindingId id) {
    return kCatalogue[static_cast<std::size_t>(id)];
}

FindingId parseFindingId(std::string_view name) {
    if (const auto* found = std::ranges::find(kCatalogue, name, &FindingKind::id); found != kCatalogue.end())
        return static_cast<FindingId>(found - kCatalogue.begin());
    std::vector<std::string> ids;
    for (const FindingKind& kind : kCatalogue)
        ids.emplace_back(kind.id);
    const std::string nearest = nearestWord(name, ids);
    if (nearest.empty())
        reject("no finding has the id '{}'; a report shows each finding's id in brackets", printable(name));
    reject("no finding has the id '{}'; did you mean {}?", printable(name), nearest);
}

std::string_view nameOf(FindingId id) {
    return kindOf(id).id;
}

std::string_view nameOf(Topic topic) {
    constexpr std::array<std::string_view, 12> kNames{"memory", "values", "geometry", "scaling",  "order",   "targets",
                                                      "batch",  "shape",  "rules",    "training", "outputs", "dataset"};
    return kNames[static_cast<std::size_t>(topic)];
}

std::string_view nameOf(Severity severity) {
    return severity == Severity::Fault ? "fault" : "risk";
}

} // namespace ti
