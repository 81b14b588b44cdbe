#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/render/colour_map.hpp"
#include "core/render/display_range.hpp"

namespace ti {

enum class PreviewMode : std::uint8_t {
    Corrected,   ///< The recipe and every fault that can be undone are undone.
    AsStored,    ///< Nothing is undone: floats from 0 to 1 and integers from 0 to 255 run from black to white.
    Stretched,   ///< From the smallest value to the largest.
    AsModelSees, ///< The model's recipe, or else the intended one, is undone, but no fault.
};

struct PreviewOptions {
    PreviewMode mode = PreviewMode::Corrected;
    std::optional<Index> channel; ///< Feature maps always show one; the first if absent.
    ColourMap colourMap = ColourMap::Grey;
    bool markOutOfRange = false;
    bool applyExif = false;
    ChannelOrder order = ChannelOrder::Unknown; ///< A stated order that the inspection does not know of yet.

    std::optional<DisplayRange> range; ///< Stands in for whatever scale the mode would give.
    /// The channels of a map that are shown as red, green and blue.
    std::optional<std::array<Index, 3>> bands;

    bool operator==(const PreviewOptions&) const = default;
};

/// "corrected", "stored" or "stretched".
[[nodiscard]] PreviewMode parsePreviewMode(std::string_view name);

/// One thing that was done to an image on its way to the screen.
struct Caption {
    /// A sheet of many tiles leaves out those that differ from tile to tile.
    enum class Topic : std::uint8_t { Other, Channel, Stretch };

    std::string text;
    Topic topic = Topic::Other;
};

/// One item, ready to be drawn: which elements, and how their values become colours.
struct Rendition {
    enum class Kind : std::uint8_t {
        Colours,
        Bands, ///< As colours, but the constants of `restoration` go by red, green and blue and not by the stored
               ///< channel.
        Flow,  ///< Two channels as a colour wheel.
        Cmyk,
        Mapped,
        Labels,
        Palette,
    };

    ImageView view;
    Kind kind = Kind::Mapped;
    std::vector<Index> channels; ///< Those shown as red, green and blue (and black, for CMYK), or the only one.
    std::optional<Index> alphaChannel;
    double alphaWhite = kWhite;
    Restoration restoration;      ///< Its `values` give the levels.
    Orientation orientation;      ///< The turn that `view` has been given.
    bool levelsArePixels = false; ///< Whether the levels are the original 8-bit pixels rather than a display scale.
    ColourMap colourMap = ColourMap::Grey;
    std::vector<Colour> palette; ///< Labels have one only if they are not to get their usual colours.
    bool markOutOfRange = false;
    std::vector<Caption> captions; ///< Every correction applied, so that the preview never hides a bug.
    std::optional<double> noData;  ///< Left transparent.

    /// The captions as one line; empty if there are none.
    [[nodiscard]] std::string captionText() const;
    /// Whether `draw` marks any value of the tensor that these are the figures of as below black or above white.
    [[nodiscard]] bool marksOutOfRangeIn(const Statistics& statistics) const;
    /// The channel whose constants in `restoration` are those of one of `channels`.
    [[nodiscard]] Index constantsFor(std::size_t slot) const {
        return kind == Kind::Bands ? static_cast<Index>(slot) : channels[slot];
    }
    /// The values that the colour map's two ends stand for.
    [[nodiscard]] std::pair<double, double> scale() const;
    /// Draws the pixels at these columns and rows of `view` into rows of `out` that are `stride` apart.
    void draw(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride) const;
};

[[nodiscard]] Rendition renditionOf(const Inspection& inspection, Index item, const PreviewOptions& options);

/// What a model that was trained on this recipe takes the item for.
[[nodiscard]] Rendition renditionUnder(const Recipe& recipe, const Inspection& inspection, Index item);

/// For plots: red, green and blue as the channels are taken to be, and neutral colours for anything else.
[[nodiscard]] Colour channelColour(const Inspection& inspection, Index channel);
/// "R", "G" and "B" likewise, else the channel's number.
[[nodiscard]] std::string channelName(const Inspection& inspection, Index channel);

/// Whether the corrected image of an item differs from what its model sees.
[[nodiscard]] bool hasFixToShow(const Inspection& inspection, Index item);

/// Whether the preview shows one channel at a time even with none chosen.
[[nodiscard]] bool showsPlanes(const Inspection& inspection);

} // namespace ti
