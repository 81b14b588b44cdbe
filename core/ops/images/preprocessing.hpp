#pragma once

#include "core/ops/images/pad.hpp"
#include "core/ops/images/resample.hpp"

/// The steps from an image file to an HWC array, stated as rules that suit an image of any size. They exist to be
/// written as a program by `codegen/program.hpp`. `Resize` and `Pad`, which hold the sizes of one image, are applied.
namespace ti::op {

/// Decodes the file at `path` to 8-bit grey, RGB or RGBA.
struct ReadImage {
    Index channels = 3;
    bool followsExif = false;
    bool hasTransparency = false;

    [[nodiscard]] static std::string description() { return "read the image"; }
    bool operator==(const ReadImage&) const = default;
};

struct Orient {
    Orientation orientation;

    [[nodiscard]] static std::string description() { return "flip or rotate the image"; }
    bool operator==(const Orient&) const = default;
};

/// Where a crop lies in the image, or the image in its padding.
enum class Anchor : std::uint8_t {
    Fixed,         ///< At the given left and top.
    FlooredCentre, ///< The offset is `margin // 2`.
    RoundedCentre, ///< The offset is `round(margin / 2)`, as in torchvision's CenterCrop.
    AnyCentre,     ///< Either will do, so each library's usual way is written.
};

struct Crop {
    Anchor anchor = Anchor::Fixed;
    Rect region;
    bool isLargestSquare = false; ///< The size is then the image's shorter side, not that of `region`.

    [[nodiscard]] static std::string description() { return "crop the image"; }
    bool operator==(const Crop&) const = default;
};

struct ResizeTo {
    enum class Rule : std::uint8_t {
        Exact,     ///< To `width` and `height`. A side that is not positive keeps its size.
        ShortSide, ///< The shorter side to `shortSide`, keeping the aspect ratio.
        Fit,       ///< As large as fits within `width` and `height`, keeping the aspect ratio.
        Cover,     ///< By the factor that covers `width` and `height`, as blobFromImage does. Pillow takes `shortSide`.
    };
    /// What is resized. The results differ by rounding, and torchvision has its own kernel for uint8 tensors.
    enum class Input : std::uint8_t { Image, Floats, ByteTensor };

    Rule rule = Rule::Exact;
    Index width = 0;
    Index height = 0;
    Index shortSide = 0;
    bool roundsDown = false; ///< Whether a size that follows from the aspect ratio is rounded down or to the nearest.
    Filter filter = Filter::PilBilinear;
    Input input = Input::Image;

    [[nodiscard]] static std::string description() { return "resize the image"; }
    bool operator==(const ResizeTo&) const = default;
};

struct PadTo {
    Index width = 0;
    Index height = 0;
    Anchor anchor = Anchor::Fixed;
    Index left = 0;
    Index top = 0;
    PadMode mode = PadMode::Constant;
    Index level = 0;            ///< The constant for an image that is not normalized yet, in 0..255.
    std::vector<double> values; ///< Or one constant for each channel of a normalized image.

    [[nodiscard]] static std::string description() { return "pad the image"; }
    bool operator==(const PadTo&) const = default;
};

} // namespace ti::op
