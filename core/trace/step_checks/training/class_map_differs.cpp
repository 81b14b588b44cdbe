#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

using ClassMap = std::map<std::string, Index>;

/// A class with two ids, if the maps are of one task: one has all the names of the other, and not many more.
std::optional<std::string> renumberedClass(const ClassMap& first, const ClassMap& second) {
    std::optional<std::string> renumbered;
    std::size_t shared = 0;
    for (const auto& [name, id] : second) {
        const auto known = first.find(name);
        shared += known != first.end() ? 1 : 0;
        if (known != first.end() && known->second != id && !renumbered)
            renumbered = name;
    }
    return shared == std::min(first.size(), second.size()) && 2 * shared >= std::max(first.size(), second.size())
               ? renumbered
               : std::nullopt;
}

std::vector<Finding> findClassMapDiffers(const Trace& trace) {
    const std::vector<RecordedLoader>& loaders = trace.recording.loaders;
    for (auto second = loaders.begin(); second != loaders.end(); ++second) {
        for (auto first = loaders.begin(); first != second; ++first) {
            for (const auto& [attribute, ids] : second->classMaps) {
                const auto other = first->classMaps.find(attribute);
                const auto name = other == first->classMaps.end() ? std::nullopt : renumberedClass(other->second, ids);
                if (name)
                    return {
                        {.id = FindingId::ClassMapDiffers,
                         .basis = FindingBasis::Fact,
                         .title = "two datasets number their classes differently",
                         .evidence = {"in {attribute}, '{class}' is {id} here, and {other_id} in the dataset that was "
                                      "loaded first.",
                                      {Fact::word("attribute", attribute), Fact::word("class", *name),
                                       Fact::count("id", ids.at(*name)),
                                       Fact::count("other_id", other->second.at(*name))}},
                         .fix = {"Number the classes once, from the training split, and give that map to every split."},
                         .step = second->step}};
            }
        }
    }
    return {};
}

} // namespace

const StepChecks stepChecks::kClassMapDiffers{.run = findClassMapDiffers};

} // namespace ti
