#pragma once

#include "core/inspector/results.hpp"
#include "core/model/fit/predictions.hpp"
#include "core/render/layers.hpp"
#include "core/render/rendition.hpp"

namespace ti::ui {

enum class Arrangement : std::uint8_t { One, Grid, Table, Summary };
enum class SortKey : std::uint8_t { Index, Outcome, Mean, Deviation, Minimum, Maximum };

/// Nobody reads through more values than this, so the toolbar offers a table only for smaller tensors.
constexpr Index kMostValuesToRead = 2048;

inline constexpr std::array kSortKeyNames{"index", "outcome", "mean", "std", "min", "max"};

/// A model's predictions, with the inspection or the comparison that they were made for.
struct ShownPredictions : Predictions {
    std::shared_ptr<const void> subject;
};

/// How the user is viewing a document. It is kept when the file reloads.
struct ViewState {
    PreviewOptions preview{.markOutOfRange = true};
    /// The preset that `preview.range` follows. It is unset if the user dragged the range.
    std::optional<RangePreset> rangePreset;
    Arrangement arrangement = Arrangement::One;
    Index item = 0;
    SortKey sortKey = SortKey::Index;
    bool descending = false;
    bool beforeAndAfter = false;
    bool showMasks = true;
    bool showTargets = true;
    double opacity = kUsualOpacity;
    double leastScore = kUsualScore;
    std::shared_ptr<const ShownPredictions> predictions; ///< Only those that can be drawn on their input.
    bool countsItemOnly = false;
    std::optional<Rect> highlight;
    /// Counts the user's requests to zoom in on the highlight, so that the view can notice a new one.
    Index requestsToReveal = 0;
    std::optional<Rect> region;            ///< The region that the user dragged out for the histogram.
    std::optional<InspectedSample> labels; ///< A label map that is overlaid on the image.

    /// Returns the initial view, which shows the problem: a batch as a grid with its bad items uncorrected, or one bad
    /// image beside its fix. The user's preferences carry over from `earlier`.
    [[nodiscard]] static ViewState opening(const InspectedSample& inspected, const ViewState& earlier);

    [[nodiscard]] bool isDrawn() const { return arrangement == Arrangement::One || arrangement == Arrangement::Grid; }
    /// Null unless there are predictions to draw for this inspection or comparison.
    [[nodiscard]] const Predictions* predictionsFor(const void* subject) const;
    /// Turning this on clears a custom display range, which would hide the difference between the two images.
    void showBeforeAndAfter(bool on);
    [[nodiscard]] bool showsBoth(const Inspection& inspection) const;
    /// Shows the finding in one of its items.
    void pointAt(const Finding& finding, const Inspection& inspection, Index findingsItem);
    /// Shows the element with this index in the tensor.
    void pointAt(const Shape& index, const Inspection& inspection);
    /// Resets the item, channel and regions if they no longer exist in the tensor.
    void fitTo(const Inspection& inspection);
};

/// Whether its items are frames or slices, which are played in turn.
[[nodiscard]] bool isSequence(const Inspection& inspection);
/// Whether the grid's tiles are the channels of one item, and not the items.
[[nodiscard]] bool gridShowsChannels(const Inspection& inspection);
[[nodiscard]] bool fitsInTable(const Inspection& inspection);

} // namespace ti::ui
