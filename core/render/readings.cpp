#include "core/render/readings.hpp"

#include "core/diagnose/inspect.hpp"

namespace ti {
namespace {

Rendition imageOf(const Inspection& quick, Index item) {
    return renditionOf(quick, std::min(item, quick.view.items() - 1), {PreviewMode::AsModelSees});
}

std::vector<Reading> readingsOfDump(const Source& source, const Control& control) {
    std::vector<Reading> readings;
    for (const DumpSpec& spec : source.dumpReadings()) {
        control.throwIfCancelled();
        const Inspection quick = quickInspectionOf(InterpretedTensor::of(readDump(source.file().bytes(), spec)));
        readings.push_back({.dump = spec, .image = imageOf(quick, 0)});
    }
    return readings;
}

std::vector<ChannelOrder> ordersOf(const Inspection& quick, bool likelyBgr) {
    if (!quick.meaning.hasColours)
        return {ChannelOrder::Unknown};
    return likelyBgr ? std::vector{ChannelOrder::Bgr, ChannelOrder::Rgb}
                     : std::vector{ChannelOrder::Rgb, ChannelOrder::Bgr};
}

} // namespace

std::vector<Reading> readingsOf(const Sample& sample, Index item, const Control& control) {
    const Tensor tensor = sample.tensor(sample.main(), control);
    if (tensor.guessed)
        return readingsOfDump(sample.source(), control);
    const Inspection inferred = quickInspectionOf(InterpretedTensor::of(tensor));
    std::vector<Layout> layouts = layoutsOfRank(tensor.rank());
    std::ranges::stable_partition(layouts, [&](Layout layout) { return layout == inferred.layout(); });
    const bool scrambled = inferred.restorations.of(0).repairs(FindingId::ScrambledAxes);
    std::vector<Reading> readings;
    for (const Layout layout : layouts) {
        for (const bool other : {scrambled, !scrambled}) {
            if (other && viewOf(tensor, layout).channels() == 1)
                continue;
            control.throwIfCancelled();
            Choices choices{.layout = layout, .otherMemoryOrder = other};
            const bool asInferred = layout == inferred.layout() && !other;
            Inspection quick = asInferred ? inferred : quickInspectionOf(InterpretedTensor::of(tensor, choices));
            for (const ChannelOrder order : ordersOf(quick, inferred.meaning.readsAsBgr())) {
                choices.order = order;
                quick.meaning.order = {.value = order, .confidence = 1, .basis = Basis::Chosen};
                readings.push_back({.choices = choices, .image = imageOf(quick, item)});
            }
        }
    }
    return readings;
}

Rendition imageUnder(const Axes& axes, const Inspection& inspection) {
    InterpretedTensor other = inspection;
    other.meaning.readAs({inspection.meaning.kind.value}, axes, other.tensor, other.choices);
    const Inspection quick = quickInspectionOf(other);
    return imageOf(quick, quick.view.items() / 2);
}

} // namespace ti
