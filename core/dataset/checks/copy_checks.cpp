#include "core/dataset/checks/copy_checks.hpp"

#include "core/base/english.hpp"

#include <fmt/core.h>

#include <set>

namespace ti {
namespace {

std::string editsText(const Alignment& alignment, bool hasOtherSize) {
    constexpr double kMidGrey = 128;
    constexpr double kLeastBrightening = 3;
    std::vector<std::string> edits;
    if (alignment.isCropped())
        edits.push_back(fmt::format("cropped by {:.0f}%", 100 * alignment.crop()));
    else if (hasOtherSize)
        edits.emplace_back("resized");
    if (alignment.flip.leftRight || alignment.flip.topBottom)
        edits.emplace_back("flipped");
    if (const double change = kMidGrey - (alignment.gain * kMidGrey + alignment.offset);
        std::abs(change) >= kLeastBrightening)
        edits.emplace_back(change > 0 ? "brighter" : "darker");
    return edits.empty() ? "nearly the same" : listed(edits);
}

std::string classesText(const Audit& audit, const std::set<std::int32_t>& ids) {
    std::vector<std::string> names;
    for (const std::int32_t id : ids)
        names.push_back(std::ranges::lower_bound(audit.classes, id, {}, &ClassCount::id)->name);
    return listed(names);
}

/// Empty if their classes agree. A crop may lose an object, so near copies conflict only if they share no class.
std::string conflictIn(const Audit& audit, const Copy& copy) {
    const auto classesOf = [&](Index item) {
        const std::vector<std::int32_t> ids = audit.classesOf(item);
        return std::set(ids.begin(), ids.end());
    };
    const std::set<std::int32_t> first = classesOf(copy.original);
    const std::set<std::int32_t> second = classesOf(copy.item);
    const bool shareAClass = std::ranges::find_first_of(first, second) != first.end();
    if (first.empty() || second.empty() || first == second || (copy.alignment && shareAClass))
        return "";
    return fmt::format("{} against {}", classesText(audit, second), classesText(audit, first));
}

} // namespace

void reportCopies(const Audit& audit, const std::vector<Copy>& copies, const FrameOfItem& sizeOf, DefectLog& log) {
    const Dataset& dataset = *audit.dataset;
    for (const Copy& copy : copies) {
        const auto report = [&](Defect defect, const std::string& detail) {
            log.add(defect, {.item = copy.item, .detail = detail, .original = copy.original});
        };
        const bool isLeak = dataset.roleOf(copy.item) != dataset.roleOf(copy.original);
        if (dataset.isSameFile(copy.item, copy.original)) {
            const auto splitOf = [&](Index item) { return dataset.splits[dataset.items[item].split].name; };
            report(isLeak ? Defect::ListedInTwoSplits : Defect::Duplicate,
                   fmt::format("it is listed in {}, and again in {}", splitOf(copy.original), splitOf(copy.item)));
            continue;
        }
        std::string edits = "identical";
        if (copy.alignment)
            edits = editsText(*copy.alignment, sizeOf(copy.item) != sizeOf(copy.original));
        const std::string conflict = conflictIn(audit, copy);
        if (!conflict.empty())
            report(copy.alignment ? Defect::ConflictingNearCopies : Defect::ConflictingCopies, conflict);
        if (isLeak)
            report(Defect::Leak, edits);
        else if (conflict.empty())
            report(copy.alignment ? Defect::NearDuplicate : Defect::Duplicate, edits);
    }
}

} // namespace ti
