#include "core/diagnose/detector.hpp"
#include "core/meaning/sample/list_names.hpp"

namespace ti {
namespace {

void detectCountMismatch(SampleCase& whole) {
    const std::vector<CountMismatch>& miscounts = whole.annotations.miscounts;
    if (miscounts.empty())
        return;
    std::set<Index> items;
    for (const CountMismatch& mismatch : miscounts)
        if (mismatch.item)
            items.insert(*mismatch.item);
    const CountMismatch& first = miscounts.front();
    const bool ofImages = first.otherKey.empty();
    whole.report(
        {.id = FindingId::CountMismatch,
         .basis = FindingBasis::Fact,
         .title = ofImages ? "the targets are not as many as the images"
                           : "the targets do not agree on the number of objects",
         .predicate = Predicate{"has targets of different lengths", "have targets of different lengths"},
         .evidence = {ofImages ? "there are {other_count} images, and {count} in {tensor}."
                               : "there are {other_count} in {other}, and {count} in {tensor}.",
                      {Fact::word("tensor", entryInWords(first.key)), Fact::count("count", first.count),
                       Fact::word("other", first.otherKey), Fact::count("other_count", first.otherCount)}},
         .fix = ofImages ? Action::advice("Drop or keep an image and its targets together.",
                                          "Look at what the collate function does with a sample that failed to load.")
                         : Action::advice("Filter boxes, labels, masks and keypoints with the same selection.",
                                          "Upstream: boxes, labels, masks = boxes[keep], labels[keep], masks[keep]"),
         .items = {items.begin(), items.end()},
         .tensor = first.key});
}

} // namespace

const Detectors detectors::kCountMismatch{.sample = detectCountMismatch};

} // namespace ti
