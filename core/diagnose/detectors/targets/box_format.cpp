#include "core/diagnose/detector.hpp"
#include "core/ops/boxes/convert_boxes.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

Action convertingToStated(const BoxSet& set) {
    const BoxFormat from = set.reading.fitting.value();
    const BoxFormat to = set.reading.format;
    const std::string text = fmt::format("The boxes are {}. Convert them to {}.", from.title(), to.title());
    std::vector<Sides> sizes;
    std::ranges::transform(set.images, std::back_inserter(sizes), &BoxesOfImage::image);
    const auto conversion = op::ConvertBoxes::between(from, to, sizes, set.padding);
    if (!set.hasFourColumns || !conversion)
        return Action::advice(text, "This has to change where the boxes are read.");
    const Action fix{text, {*conversion}};
    return readBoxFormat(set.images).decided
               ? fix
               : fix.approximate("the boxes do not show whether they start at a corner or at their centre");
}

void detectBoxFormat(SampleCase& whole) {
    for (const BoxSet& set : whole.annotations.boxes) {
        const BoxReading& reading = set.reading;
        if (!reading.fitting)
            continue;
        std::vector<Index> items = countingUp(std::ssize(set.images));
        std::erase_if(items, [&](Index item) { return set.rows[item].empty(); });
        // A format that the user chose may be only a guess, whereas one that the file declares must hold.
        const bool isCertain = set.named && reading.basis != Basis::Chosen;
        whole.report({.id = FindingId::BoxFormat,
                      .basis = isCertain ? FindingBasis::Verified : FindingBasis::Inferred,
                      .title = fmt::format("the boxes {} {}, not {}", isCertain ? "are" : "seem to be",
                                           reading.fitting->title(), reading.format.title()),
                      .evidence = {"read as {stated}, {invalid} of them are inside out or leave their image. Read as "
                                   "{fitting}, they are valid.",
                                   {Fact::word("stated", reading.format.title()),
                                    Fact::share("invalid", invalidShareOf(reading.format, set.images)),
                                    Fact::word("fitting", reading.fitting->title())}},
                      .fix = convertingToStated(set),
                      .items = whole.annotations.frames.empty() ? std::vector<Index>{} : items,
                      .tensor = set.keys[items.front()]});
    }
}

} // namespace

const Detectors detectors::kBoxFormat{.sample = detectBoxFormat};

} // namespace ti
