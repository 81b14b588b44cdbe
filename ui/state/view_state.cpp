#include "ui/state/view_state.hpp"

#include "core/report/kind_words.hpp"

namespace ti::ui {
namespace {

Arrangement arrangementFor(const Inspection& inspection) {
    // Narrower than this it is no image.
    constexpr Index kNarrowestImage = 12;

    const ImageView& view = inspection.view;
    if (hasSummaryTable(inspection))
        return Arrangement::Summary;
    if (inspection.meaning.isAmong({Kind::Boxes, Kind::Keypoints}) && fitsInTable(inspection))
        return Arrangement::Table;
    if (isSequence(inspection) && !showsPlanes(inspection))
        return Arrangement::One;
    const bool narrow = std::min(view.width(), view.height()) < kNarrowestImage;
    if (narrow && inspection.tensor.size() <= kMostValuesToRead && !inspection.tensor.imageFile &&
        !inspection.meaning.axes.ambiguous)
        return Arrangement::Table;
    return view.items() > 1 || showsPlanes(inspection) ? Arrangement::Grid : Arrangement::One;
}

} // namespace

ViewState ViewState::opening(const InspectedSample& inspected, const ViewState& earlier) {
    const Inspection& inspection = *inspected.inspection;
    ViewState view{.preview = {.colourMap = earlier.preview.colourMap,
                               .markOutOfRange = earlier.preview.markOutOfRange,
                               .applyExif = earlier.preview.applyExif},
                   .sortKey = earlier.sortKey,
                   .descending = earlier.descending,
                   .showMasks = earlier.showMasks,
                   .showTargets = earlier.showTargets,
                   .opacity = earlier.opacity,
                   .leastScore = earlier.leastScore,
                   .requestsToReveal = earlier.requestsToReveal,
                   .labels = earlier.labels};
    if (earlier.preview.mode == PreviewMode::AsStored || earlier.preview.mode == PreviewMode::Stretched)
        view.preview.mode = earlier.preview.mode;
    if (inspection.tensor.size() == 0)
        return view;
    view.arrangement = arrangementFor(inspection);
    // The first slices of a scan are air.
    if (inspection.axes().find(AxisRole::Depth) >= 0)
        view.item = inspection.form().sizeOf(AxisRole::Depth) / 2;
    if (!inspected.complete || inspection.outcome() == Outcome::Clear)
        return view;
    const Finding* worst = inspection.leading();
    if (worst != nullptr && !worst->items.empty() && !std::ranges::binary_search(worst->items, view.item))
        view.item = worst->items.front();
    const bool fixable = hasFixToShow(inspection, view.item);
    const bool anyFixable = fixable || std::ranges::any_of(inspection.findings, &Finding::undone);
    if (view.arrangement == Arrangement::Grid && anyFixable)
        view.preview.mode = PreviewMode::AsModelSees;
    view.beforeAndAfter = anyFixable;
    if (worst != nullptr && worst->isFault() && !fixable && (worst->items.empty() || view.item == worst->items.front()))
        view.highlight = worst->region;
    return view;
}

const Predictions* ViewState::predictionsFor(const void* subject) const {
    return predictions && predictions->subject.get() == subject ? predictions.get() : nullptr;
}

void ViewState::showBeforeAndAfter(bool on) {
    beforeAndAfter = on;
    if (on) {
        preview.range.reset();
        rangePreset.reset();
    }
}

bool ViewState::showsBoth(const Inspection& inspection) const {
    return arrangement == Arrangement::One && beforeAndAfter && hasFixToShow(inspection, item);
}

void ViewState::pointAt(const Finding& finding, const Inspection& inspection, Index findingsItem) {
    item = findingsItem;
    showBeforeAndAfter(finding.undone && hasFixToShow(inspection, item));
    ++requestsToReveal;
    highlight = finding.items.empty() || item == finding.items.front() ? finding.region : std::nullopt;
    if (arrangement == Arrangement::Grid && (!finding.items.empty() || finding.region) &&
        finding.id != FindingId::DeadChannel)
        arrangement = Arrangement::One;
}

void ViewState::pointAt(const Shape& index, const Inspection& inspection) {
    if (std::ssize(index) != inspection.tensor.rank())
        return;
    const Position at = positionOf(index, inspection.tensor.shape, inspection.axes());
    item = at.item;
    highlight = Rect{at.column, at.row, 1, 1};
    ++requestsToReveal;
    beforeAndAfter = false;
    if (arrangement == Arrangement::Grid)
        arrangement = Arrangement::One;
    else if (arrangement == Arrangement::Summary)
        arrangement = fitsInTable(inspection) ? Arrangement::Table : Arrangement::One;
    if (showsPlanes(inspection))
        preview.channel = at.channel;
}

void ViewState::fitTo(const Inspection& inspection) {
    const ImageView& view = inspection.view;
    item = std::clamp<Index>(item, 0, std::max<Index>(view.items() - 1, 0));
    if (preview.channel >= view.channels())
        preview.channel.reset();
    for (std::optional<Rect>* area : {&region, &highlight})
        if (*area && (*area)->intersected(view.item(item).bounds()) != **area)
            area->reset();
    if (preview.bands && std::ranges::max(*preview.bands) >= view.channels())
        preview.bands.reset();
    if ((arrangement == Arrangement::Table && !fitsInTable(inspection)) ||
        (arrangement == Arrangement::Summary && !hasSummaryTable(inspection)) ||
        (arrangement == Arrangement::Grid && view.items() * view.channels() == 1))
        arrangement = Arrangement::One;
}

bool isSequence(const Inspection& inspection) {
    return inspection.view.items() > 1 &&
           (inspection.axes().find(AxisRole::Time) >= 0 || inspection.axes().find(AxisRole::Depth) >= 0);
}

bool gridShowsChannels(const Inspection& inspection) {
    return showsPlanes(inspection) || inspection.view.items() == 1;
}

bool fitsInTable(const Inspection& inspection) {
    // Copied in about a millisecond.
    constexpr Index kMostValues = 1 << 16;
    return inspection.tensor.size() <= kMostValues && inspection.members.empty();
}

} // namespace ti::ui
