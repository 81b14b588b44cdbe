#include "core/diagnose/detectors/targets/box_search.hpp"

#include "core/base/number_text.hpp"
#include "core/meaning/sample/list_names.hpp"
#include "core/ops/values/rescale.hpp"

namespace ti {

FoundBoxes FoundBoxes::in(const BoxSet& set, const std::function<bool(const Corners&, Index)>& test) {
    FoundBoxes found;
    if (set.reading.fitting) // Read in the wrong format, the boxes would show flaws that they do not have.
        return found;
    for (Index item = 0; item < std::ssize(set.images); ++item) {
        for (Index box = 0; box < std::ssize(set.images[item].boxes); ++box) {
            ++found.among;
            if (!test(set.cornersOf(item, box), item))
                continue;
            if (found.count++ == 0)
                found.firstBox = box;
            if (found.items.empty() || found.items.back() != item)
                found.items.push_back(item);
        }
    }
    return found;
}

Evidence FoundBoxes::evidence(const BoxSet& set, std::string_view what) const {
    const Index item = items.front();
    const BoxNumbers& numbers = set.images[item].boxes[firstBox];
    const Fact first{"first", std::vector(numbers.begin(), numbers.end()), numbersText(numbers, 4)};
    return {
        fmt::format("read as {{format}}, {{count}} of the {{boxes}} boxes {} {}. The first is {{first}} in {{tensor}}.",
                    count == 1 ? "is" : "are", what),
        {Fact::word("format", set.reading.format.title()), Fact::count("count", count), Fact::count("boxes", among),
         first, Fact::word("tensor", set.keys[item].empty() ? "this tensor" : entryInWords(set.keys[item])),
         Fact::count("row", set.rows[item][firstBox])}};
}

Finding FoundBoxes::locating(Finding finding, const BoxSet& set, const SampleCase& whole) const {
    finding.tensor = set.keys[items.front()];
    if (!whole.annotations.frames.empty()) // Otherwise the boxes have no image to point at.
        finding.items = items;
    return finding;
}

Action resizingAdvice(std::string text) {
    return Action::advice(std::move(text),
                          "After a resize, multiply x by new_width / old_width, and y by new_height / old_height.");
}

Pipeline scalingFromSource(const Annotations& annotations, Index item) {
    const std::optional<Sides>& source = annotations.sourceSizes[item];
    const Sides& frame = annotations.frames[item];
    if (!source || *source == frame)
        return {};
    const Affine across{frame.width / source->width};
    const Affine down{frame.height / source->height};
    return {op::Rescale{{across, down, across, down}, -1}};
}

} // namespace ti
