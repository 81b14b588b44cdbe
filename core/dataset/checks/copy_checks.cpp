#include "core/dataset/checks/copy_checks.hpp"

#include "core/base/english.hpp"

#include <fmt/core.h>

#include <set>

namespace ti {
namespace {

std::string editsText(const Alignment& alignment, bool isReversed, bool hasOtherSize) {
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
        edits.emplace_back((change > 0) != isReversed ? "brighter" : "darker");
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

/// Whether deleting the copy would delete the original too. A link to a file can be deleted on its own.
bool sharesItsFile(const Dataset& dataset, const Copy& copy) {
    if (copy.alignment)
        return false;
    const Path own = dataset.pathTo(dataset.items[copy.item].image);
    std::error_code error;
    const Path place = canonical(own.parent_path(), error) / own.filename();
    const Path original = dataset.pathTo(dataset.items[copy.original].image);
    return place == canonical(original, error) ||
           place == canonical(original.parent_path(), error) / original.filename();
}

/// Within a split, the one with more labels is kept, and then the larger.
Copy withBetterAsOriginal(Copy copy, const Audit& audit, const FrameOfItem& sizeOf) {
    const auto meritOf = [&](Index item) {
        const Sides size = sizeOf(item).value_or(Sides{});
        return std::pair(audit.classesOf(item).size(), size.width * size.height);
    };
    if (meritOf(copy.item) > meritOf(copy.original))
        std::swap(copy.item, copy.original);
    return copy;
}

} // namespace

void reportCopies(const Audit& audit, const std::vector<Copy>& copies, const FrameOfItem& sizeOf, DefectLog& log) {
    const Dataset& dataset = *audit.dataset;
    for (const Copy& copy : copies) {
        const bool isLeak = dataset.roleOf(copy.item) != dataset.roleOf(copy.original);
        const auto report = [&](Defect defect, const std::string& detail, const Copy& pair) {
            log.add(defect, {.item = pair.item, .detail = detail, .original = pair.original});
        };
        const Copy ranked = isLeak ? copy : withBetterAsOriginal(copy, audit, sizeOf);
        if (sharesItsFile(dataset, ranked)) {
            const auto splitOf = [&](Index item) { return dataset.splits[dataset.items[item].split].name; };
            report(isLeak ? Defect::ListedInTwoSplits : Defect::ListedTwice,
                   fmt::format("one file is in {}, and again in {}", splitOf(copy.original), splitOf(copy.item)), copy);
            continue;
        }
        std::string edits = "identical";
        if (copy.alignment)
            edits = editsText(*copy.alignment, ranked.item != copy.item, sizeOf(copy.item) != sizeOf(copy.original));
        const std::string conflict = conflictIn(audit, copy);
        if (!conflict.empty())
            report(copy.alignment ? Defect::ConflictingNearCopies : Defect::ConflictingCopies, conflict, copy);
        if (isLeak)
            report(Defect::Leak, edits, copy);
        else if (conflict.empty())
            report(copy.alignment ? Defect::NearDuplicate : Defect::Duplicate, edits, ranked);
    }
}

} // namespace ti
