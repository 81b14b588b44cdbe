#pragma once

#include "core/compare/recovered/framing.hpp"
#include "core/ops/pipeline.hpp"

namespace ti {

/// The steps from an image file to its tensor, from which each library's program is written.
/// Both programs read the image at `path`, and leave the tensor in `x`.
struct Recovered {
    Index channelsRead = 3; ///< 1, 3 or 4: what the file is decoded to, at 8 bits.
    bool followsExif = false;
    Orientation turn; ///< Of the image as it is decoded.
    Framing framing;
    Filter filter = Filter::PilBilinear;
    bool resizesFloats = false;
    bool resizesByteTensor = false; ///< With torchvision's own kernel, which is within two levels of Pillow's.
    bool hasTransparency = false;
    std::vector<Index> channels; ///< Those of the decoded image, in the tensor's order.
    Scaling recipe;
    bool isFloat = true;
    op::PadMode padMode = op::PadMode::Constant;
    std::vector<double> fill;  ///< As levels, in the tensor's order of channels.
    bool channelsFirst = true; ///< How the memory is laid out before `finish`.
    Pipeline finish;           ///< The batch axis, any wrong reshape, and the dtype.

    [[nodiscard]] bool reorders() const { return channels != countingUp(channelsRead); }
    /// The one whole level that it is padded with, if there is one.
    [[nodiscard]] std::optional<Index> fillLevel() const;
};

using Lines = std::vector<std::string>;

[[nodiscard]] std::string torchvisionProgram(const Recovered& steps);
[[nodiscard]] std::string openCvProgram(const Recovered& steps);

/// Phrases that both programs use. Each may read the image's present `width` and `height`.
namespace phrase {

/// Sets `width` and `height` to those after the resize.
[[nodiscard]] Lines resizedSizes(const Framing& framing);
/// Sets `left` and `top` for a part that lies within a whole, whose sizes exceed its own by these expressions.
[[nodiscard]] std::string corner(Framing::Placing placing, const Rect& part, const std::string& spareWidth,
                                 const std::string& spareHeight);
/// "[0.485, 0.456, 0.406]", for as many channels as the tensor has.
[[nodiscard]] std::string constants(const Recovered& steps, const Triple& levels, double unit);
/// The recipe's values for the fill.
[[nodiscard]] std::string fillValues(const Recovered& steps);

} // namespace phrase

} // namespace ti
