#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/memory_position.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

constexpr Index kPackedChannels = 4;

/// The value of every fourth element from `phase` on, if the sampled ones are all equal.
std::optional<double> constantAt(const ImageView& item, MemoryOrder order, Index phase) {
    constexpr Index kSamples = 128;
    std::optional<double> value;
    for (Index number = 0; number < kSamples; ++number) {
        const Index flat = scatter(number, item.itemSize() / kPackedChannels) * kPackedChannels + phase;
        const Position place = positionInMemory(item, flat, order);
        const double here = item.at(place.channel, place.row, place.column);
        if (here != value.value_or(here))
            return std::nullopt;
        value = here;
    }
    return value;
}

void detectStrayChannel(ItemCase& item) {
    const ImageView& view = item.view;
    if (view.channels() != 3 || !isImageSized(view) || item.sample.distinct() < 3 * kFewValues ||
        item.sample.channels[0].empty())
        return;
    // The misreading may have come before a correct transpose, so both orders are tried.
    const MemoryOrder declared = item.form->axes.order();
    for (const MemoryOrder order : {declared, opposite(declared)}) {
        std::vector<double> fills;
        for (Index phase = 0; phase < kPackedChannels; ++phase)
            if (const std::optional<double> value = constantAt(view, order, phase))
                fills.push_back(*value);
        // A document or a sparse mask may be constant at all samples of one phase by chance, but then it has that value
        // nearly everywhere.
        const auto& values = item.sample.channels[0];
        const bool mostlyFlat = 2 * std::ranges::max(values, {}, &ValueSample::Value::count).count > item.sample.pixels;
        if (fills.size() != 1 || mostlyFlat)
            continue;
        item.report({.id = FindingId::StrayChannel,
                     .basis = FindingBasis::Verified,
                     .title = "pixels of four channels were read as three",
                     .evidence = {"every fourth value in memory is {fill}, as an alpha or filler channel is.",
                                  {Fact::number("fill", fills[0])}},
                     .fix = Action::advice("Give the buffer four channels, and then drop the fourth.",
                                           "Upstream: x = buffer.reshape(height, width, 4)[..., :3]")});
        return;
    }
}

} // namespace

const Detectors detectors::kStrayChannel{.item = ItemDetector{ItemScope::Memory, kPhotographs, detectStrayChannel}};

} // namespace ti
