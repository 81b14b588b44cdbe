#include "core/meaning/detections/matches.hpp"

namespace ti {
namespace {

/// An item's detections, in the other side's pixels if they run from 0 to 1.
std::vector<Detection> inCommonUnits(const Detections& own, const Detections& other, Index item, double leastScore) {
    if (item >= std::ssize(own.items))
        return {};
    const Sides factors = own.isNormalized ? other.input.value_or(Sides{}) : Sides{};
    std::vector<Detection> detections;
    for (const Detection& one : own.of(item, leastScore))
        detections.push_back({scaledBox(one.box, factors.width, factors.height), one.score, one.id});
    return detections;
}

/// Gives each of A's detections, best first, the one of its class in B that overlaps it most.
DetectionMatches::Item match(const std::vector<Detection>& a, std::vector<Detection> b) {
    DetectionMatches::Item item;
    for (const Detection& one : a) {
        const auto overlap = [&](const Detection& other) {
            return other.id == one.id ? intersectionOverUnion(one.box, other.box) : 0;
        };
        const auto nearest = std::ranges::max_element(b, {}, overlap);
        if (nearest == b.end() || overlap(*nearest) < kSameObject) {
            item.onlyA.push_back(one);
            continue;
        }
        item.both.emplace_back(one, *nearest);
        b.erase(nearest);
    }
    item.onlyB = std::move(b);
    return item;
}

} // namespace

DetectionMatches DetectionMatches::between(const Detections& a, const Detections& b, double leastScore) {
    const bool bothHaveBoxes = std::min(a.bestScore, b.bestScore) >= leastScore;
    DetectionMatches matches{.haveOtherUnits =
                                 bothHaveBoxes && a.isNormalized != b.isNormalized && !a.input && !b.input};
    for (Index number = 0; number < std::max(std::ssize(a.items), std::ssize(b.items)); ++number) {
        const Item& item = matches.items.emplace_back(
            match(inCommonUnits(a, b, number, leastScore), inCommonUnits(b, a, number, leastScore)));
        matches.both += std::ssize(item.both);
        matches.onlyA += std::ssize(item.onlyA);
        matches.onlyB += std::ssize(item.onlyB);
    }
    return matches;
}

} // namespace ti
