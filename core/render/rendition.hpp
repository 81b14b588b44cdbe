#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/render/colour_map.hpp"
#include "core/render/display_range.hpp"

namespace ti {

enum class PreviewMode : std::uint8_t {
    Corrected,   ///< The recipe and every fault that can be undone are undone.
    AsStored,    ///< Nothing is undone: floats from 0 to 1 and integers from 0 to 255 run from black to white.
    Stretched,   ///< From the smallest value to the largest.
    AsModelSees, ///< The model's recipe, or else the intended one, is undone, but faults are left in.
};

struct PreviewOptions {
    PreviewMode mode = PreviewMode::Corrected;
    std::optional<Index> channel; ///< Feature maps are always shown one channel at a time, by default the first.
    ColourMap colourMap = ColourMap::Grey;
    bool markOutOfRange = false;
    bool applyExif = false;
    ChannelOrder order = ChannelOrder::Unknown; ///< A stated order that the inspection does not know of yet.

    std::optional<DisplayRange> range; ///< Overrides the scale that the mode would give.
    /// The channels of a map that are shown as red, green and blue.
    std::optional<std::array<Index, 3>> bands;

    bool operator==(const PreviewOptions&) const = default;
};

/// "corrected", "stored" or "stretched".
[[nodiscard]] PreviewMode parsePreviewMode(std::string_view name);

/// One thing that was done to an image on its way to the screen.
struct Caption {
    /// A contact sheet leaves out the captions whose topic differs from tile to tile.
    enum class Topic : std::uint8_t { Other, Channel, Stretch };

    std::string text;
    Topic topic = Topic::Other;
};

/// One item, ready to be drawn: which elements, and how their values become colours.
struct Rendition {
    enum class Kind : std::uint8_t {
        Colours,
        /// Like `Colours`, but the constants of `restoration` are indexed by red, green and blue, and not by the stored
        /// channel.
        Bands,
        Flow, ///< Two channels as a colour wheel.
        Cmyk,
        Mapped,
        Labels,
        Palette,
    };

    ImageView view;
    Kind kind = Kind::Mapped;
    /// The channels shown as red, green and blue (and black, for CMYK), or the only channel.
    std::vector<Index> channels;
    std::optional<Index> alphaChannel;
    double alphaWhite = kWhite;
    Restoration restoration;      ///< Its `values` give the levels.
    Orientation orientation;      ///< The rotation or flip that has been applied to `view`.
    bool levelsArePixels = false; ///< Whether the levels are the original 8-bit pixels rather than a display scale.
    ColourMap colourMap = ColourMap::Grey;
    std::vector<Colour> palette; ///< For labels, a palette overrides the usual colours.
    bool markOutOfRange = false;
    std::vector<Caption> captions; ///< Every correction applied, so that the preview never hides a bug.
    std::optional<double> noData;  ///< Pixels with this value are left transparent.

    /// The captions as one line; empty if there are none.
    [[nodiscard]] std::string captionText() const;
    /// Whether `draw` marks any value as below black or above white, given the tensor's statistics.
    [[nodiscard]] bool marksOutOfRangeIn(const Statistics& statistics) const;
    /// The index of the constants in `restoration` that apply to `channels[slot]`.
    [[nodiscard]] Index constantsFor(std::size_t slot) const {
        return kind == Kind::Bands ? static_cast<Index>(slot) : channels[slot];
    }
    /// The values that the colour map's two ends stand for.
    [[nodiscard]] std::pair<double, double> scale() const;
    /// Draws the pixels at these columns and rows of `view` into rows of `out` that are `stride` apart.
    void draw(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride) const;
};

[[nodiscard]] Rendition renditionOf(const Inspection& inspection, Index item, const PreviewOptions& options);

/// The item as a model that was trained with this recipe would see it.
[[nodiscard]] Rendition renditionUnder(const Recipe& recipe, const Inspection& inspection, Index item);

/// A channel's colour in plots: red, green or blue according to the channel order, and a neutral colour for other data.
[[nodiscard]] Colour channelColour(const Inspection& inspection, Index channel);
/// "R", "G" or "B" according to the channel order, or else the channel's number.
[[nodiscard]] std::string channelName(const Inspection& inspection, Index channel);

/// Whether the corrected image of an item differs from what its model sees.
[[nodiscard]] bool hasFixToShow(const Inspection& inspection, Index item);

/// Whether the preview shows one channel at a time even with none chosen.
[[nodiscard]] bool showsPlanes(const Inspection& inspection);

} // namespace ti
