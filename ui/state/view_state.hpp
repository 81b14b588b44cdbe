#pragma once

#include "core/inspector/results.hpp"
#include "core/render/layers.hpp"
#include "core/render/rendition.hpp"

namespace ti::ui {

enum class Arrangement : std::uint8_t { One, Grid, Table, Summary };
enum class SortKey : std::uint8_t { Index, Outcome, Mean, Deviation, Minimum, Maximum };

/// No more than this can be read through, so only so small a tensor is offered as a table.
constexpr Index kMostValuesToRead = 2048;

inline constexpr std::array kSortKeyNames{"index", "outcome", "mean", "std", "min", "max"};

/// How the user is looking at a document. It outlives reloads.
struct ViewState {
    PreviewOptions preview{.markOutOfRange = true};
    std::optional<RangePreset> rangePreset; ///< What keeps `preview.range` up to date, unless that was dragged.
    Arrangement arrangement = Arrangement::One;
    Index item = 0;
    SortKey sortKey = SortKey::Index;
    bool descending = false;
    bool beforeAndAfter = false;
    bool showMasks = true;
    bool showTargets = true;
    double opacity = kUsualOpacity;
    bool countsItemOnly = false;
    std::optional<Rect> highlight;
    Index requestsToReveal = 0;            ///< Counts how often the user has asked to be taken to the highlight.
    std::optional<Rect> region;            ///< Dragged out for the histogram.
    std::optional<InspectedSample> labels; ///< Laid over the image.

    /// The answer first: a batch as a grid with its bad items broken, and one bad image beside its fix.
    /// The user's tastes carry over from `earlier`.
    [[nodiscard]] static ViewState opening(const InspectedSample& inspected, const ViewState& earlier);

    [[nodiscard]] bool isDrawn() const { return arrangement == Arrangement::One || arrangement == Arrangement::Grid; }
    /// A range of the user's own would hide the difference between the two, so it goes.
    void showBeforeAndAfter(bool on);
    [[nodiscard]] bool showsBoth(const Inspection& inspection) const;
    /// Shows the finding in one of its items.
    void pointAt(const Finding& finding, const Inspection& inspection, Index findingsItem);
    /// Shows the element with this index in the tensor.
    void pointAt(const Shape& index, const Inspection& inspection);
    /// Drops what no longer exists in the tensor.
    void fitTo(const Inspection& inspection);
};

/// Whether its items are frames or slices, which are played in turn.
[[nodiscard]] bool isSequence(const Inspection& inspection);
/// Whether the grid's tiles are the channels of one item, and not the items.
[[nodiscard]] bool gridShowsChannels(const Inspection& inspection);
[[nodiscard]] bool fitsInTable(const Inspection& inspection);

} // namespace ti::ui
