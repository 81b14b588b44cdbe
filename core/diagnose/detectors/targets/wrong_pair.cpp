#include "core/diagnose/detectors/targets/wrong_pair.hpp"

#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/targets/outline_fit.hpp"

namespace ti {
namespace {

void detectWrongPair(SampleCase& whole) {
    // A shifted list of files shows in far fewer items than this.
    constexpr Index kMostItems = 16;
    const ImageView& view = whole.inspection.view;
    for (const MaskSet& masks : whole.annotations.masks) {
        std::vector<ImageWithMask> pairs;
        for (Index item = 0; masks.isDrawn() && view.items() > 1 && item < std::min(view.items(), kMostItems); ++item)
            pairs.push_back(
                {cropped(view.item(item), whole.annotations.areaUnder(masks, item, view.item(item).bounds())),
                 masks.idsOf(item, 2 * OutlineFit::kSide)});
        const std::vector<StrayMask> strays = findStrayMasks(pairs);
        if (strays.empty())
            continue;
        std::vector<Index> items;
        std::ranges::transform(strays, std::back_inserter(items), &StrayMask::mask);
        whole.report(
            {.id = FindingId::WrongPair,
             .title = "the masks seem to belong to other images",
             .predicate = Predicate{"seems to have another image's mask", "seem to have other images' masks"},
             .evidence =
                 {"the outlines of mask {mask} miss the edges of its own image, and lie on those of image {image}.",
                  {Fact::count("mask", strays[0].mask), Fact::count("image", strays[0].image)}},
             .fix = Action::advice("Make each mask's path from its image's name.",
                                   "Two lists that are sorted or shuffled apart do not stay paired."),
             .items = items,
             .tensor = masks.keyOf(items.front())});
    }
}

} // namespace

std::vector<StrayMask> findStrayMasks(const std::vector<ImageWithMask>& pairs) {
    // Each search tries all the images, and a few masks are enough to tell.
    constexpr Index kMostSearched = 6;
    std::vector<StrayMask> strays;
    double highest = 0;
    Index searched = 0;
    for (Index mask = 0; mask < std::ssize(pairs) && searched < kMostSearched; ++mask) {
        const OutlineFit own(pairs[mask].image, pairs[mask].ids);
        if (!own.hasEnoughOutline() || own.peakAt({}) >= OutlineFit::kNoPeak)
            continue;
        ++searched;
        std::vector<double> peaks;
        for (const ImageWithMask& other : pairs)
            peaks.push_back(OutlineFit(other.image, pairs[mask].ids).peakAt({}));
        const auto best = std::ranges::max_element(peaks);
        highest = std::max(highest, *best);
        // The best of several images needs a higher peak than a single trial does.
        if (*best >= OutlineFit::kClearPeak + 1)
            strays.push_back({mask, best - peaks.begin()});
    }
    return strays.size() > 1 || highest >= OutlineFit::kCertainPeak ? strays : std::vector<StrayMask>();
}

const Detectors detectors::kWrongPair{.sample = detectWrongPair};

} // namespace ti
