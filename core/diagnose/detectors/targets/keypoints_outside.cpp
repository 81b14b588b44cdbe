#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/targets/box_search.hpp"

namespace ti {
namespace {

void detectKeypointsOutside(SampleCase& whole) {
    // A crop cuts off a hand or a foot, and few loaders then mark those points as hidden.
    constexpr double kMostOutside = 0.25;
    for (const KeypointSet& set : whole.annotations.keypoints) {
        std::vector<Index> items;
        std::vector<Keypoint> outside;
        Index all = 0;
        for (Index item = 0; item < std::ssize(set.points); ++item) {
            const std::size_t before = outside.size();
            std::ranges::copy_if(set.points[item], std::back_inserter(outside), [&](const Keypoint& point) {
                return Corners{point.x, point.y, point.x, point.y}.leaves(whole.annotations.frames[item]);
            });
            all += std::ssize(set.points[item]);
            if (outside.size() > before)
                items.push_back(item);
        }
        if (outside.empty())
            continue;
        const Sides image = whole.annotations.frames[items.front()];
        whole.report(
            {.id = FindingId::KeypointsOutside,
             .basis = FindingBasis::Fact,
             .title = "keypoints lie outside their image",
             .predicate = Predicate{"has keypoints outside the image", "have keypoints outside the image"},
             .evidence = {"that holds for {count} of the {points} visible points. The first is at x {x}, y {y} in "
                          "{tensor}, and its image is {width} wide and {height} high.",
                          {Fact::count("count", std::ssize(outside)), Fact::count("points", all),
                           Fact::number("x", outside[0].x), Fact::number("y", outside[0].y),
                           Fact::word("tensor", set.keys[items.front()]), Fact::number("width", image.width, 6),
                           Fact::number("height", image.height, 6)}},
             .fix = resizingAdvice("Give the keypoints every resize, crop and pad that their image gets, and mark "
                                   "those that are cut off as hidden."),
             .routine = static_cast<double>(outside.size()) <= kMostOutside * static_cast<double>(all),
             .items = items,
             .tensor = set.keys[items.front()]});
    }
}

} // namespace

const Detectors detectors::kKeypointsOutside{.sample = detectKeypointsOutside};

} // namespace ti
