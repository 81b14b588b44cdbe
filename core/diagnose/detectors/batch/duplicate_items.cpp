#include "core/diagnose/detector.hpp"

#include <map>

namespace ti {
namespace {

bool sameValues(const ImageView& one, const ImageView& other) {
    if (!one.sameItemSize(other))
        return false;
    std::vector<double> left(one.width());
    std::vector<double> right(one.width());
    for (Index c = 0; c < one.channels(); ++c) {
        for (Index y = 0; y < one.height(); ++y) {
            one.readRow(c, y, 0, left);
            other.readRow(c, y, 0, right);
            if (!std::ranges::equal(left, right,
                                    [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }))
                return false;
        }
    }
    return true;
}

/// Groups of equal items, in order, leaving out those that `skip` marks.
std::vector<std::vector<Index>> findCopies(const ImageView& view, const Statistics& statistics,
                                           const std::vector<bool>& skip) {
    // Equal items have bit-identical moments, so only items with the same moments are compared in full.
    constexpr std::size_t kMostGroups = 8; // The eight flips and rotations of one image may share their moments.
    std::map<std::pair<double, double>, std::vector<std::vector<Index>>> groupsByMoments;
    for (Index item = 0; item < statistics.itemsKept(); ++item) {
        const Moments moments = pooled(statistics.item(item));
        if (skip[item] || !std::isfinite(moments.mean + moments.squaredDeviations))
            continue;
        auto& groups = groupsByMoments[{moments.mean, moments.squaredDeviations}];
        const auto same = std::ranges::find_if(
            groups, [&](const auto& group) { return sameValues(view.item(group[0]), view.item(item)); });
        if (same != groups.end())
            same->push_back(item);
        else if (groups.size() < kMostGroups)
            groups.push_back({item});
    }
    std::vector<std::vector<Index>> copies;
    for (const auto& [moments, groups] : groupsByMoments)
        std::ranges::copy_if(groups, std::back_inserter(copies), [](const auto& group) { return group.size() > 1; });
    std::ranges::sort(copies);
    return copies;
}

void detectDuplicateItems(TensorCase& whole) {
    const auto copies = findCopies(whole.inspection.view, whole.inspection.statistics, whole.batch.blank);
    if (copies.empty())
        return;
    Evidence evidence{"{first_group} are equal in every element", {Fact::members("first_group", copies[0], "item")}};
    if (copies.size() > 1)
        evidence.add(", and so are {more_groups}", {Fact::count("more_groups", std::ssize(copies) - 1, "more group")});
    evidence.add(".");
    std::vector<Index> items;
    for (const auto& group : copies)
        items.insert(items.end(), group.begin(), group.end());
    std::ranges::sort(items);
    whole.report({.id = FindingId::DuplicateItems,
                  .basis = FindingBasis::Fact,
                  .title = "items are repeated",
                  .predicate = Predicate{"is repeated", copies.size() == 1 ? "are exact copies" : "have exact copies"},
                  .evidence = evidence,
                  .fix = Action::advice("Check the sampler, and that each item gets its own buffer.",
                                        "Workers that share a random seed also repeat items."),
                  .items = items});
}

} // namespace

const Detectors detectors::kDuplicateItems{.tensor =
                                               TensorDetector{TensorScope::Values, kImages, detectDuplicateItems}};

} // namespace ti
