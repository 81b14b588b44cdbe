#include "core/diagnose/detectors/targets/box_search.hpp"

#include "core/base/number_text.hpp"
#include "core/meaning/sample/list_names.hpp"
#include "core/ops/boxes/convert_boxes.hpp"
#include "core/ops/values/rescale.hpp"

namespace ti {

FoundBoxes FoundBoxes::in(const BoxSet& set, const std::function<bool(const Corners&, Sides)>& test) {
    FoundBoxes found;
    for (Index item = 0; item < std::ssize(set.images); ++item) {
        for (Index box = 0; box < std::ssize(set.images[item].boxes); ++box) {
            ++found.among;
            if (!test(set.cornersOf(item, box), set.images[item].image))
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

std::optional<Action> convertingToStated(const BoxSet& set, Index item) {
    const BoxReading& reading = set.reading;
    if (!reading.fitting)
        return std::nullopt;
    const std::string text = fmt::format("The boxes fit {}. Convert them if they are to be {}.",
                                         reading.fitting->title(), reading.format.title());
    if (!set.hasFourColumns)
        return Action::advice(text, "This has to change where the boxes are read.");
    return Action{text, {op::ConvertBoxes{*reading.fitting, reading.format, set.images[item].image, set.padding}}};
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
