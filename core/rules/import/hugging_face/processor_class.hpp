#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ti {

/// One step of a processor that changes the height and width.
struct SizeStep {
    enum class Action : std::uint8_t {
        Resize,          ///< Resizes to a height and width, or within the key's edges while keeping the aspect ratio.
        ResizeShortSide, ///< Like Resize, but ignores a longest edge.
        ResizeEachSide,  ///< Like Resize, but stretches a short side up to the shortest edge.
        ResizeLikeCoco,  ///< Resizes to the shortest edge, with the long side at most 1333 / 800 of it.
        ResizeToPatches, ///< Resizes to multiples of `ensure_multiple_of`, and may keep the aspect ratio.
        ResizeLine,      ///< Resizes a text line to the key's height with any width, and may then pad it.
        Set,             ///< Sets the key's height and width, whatever the size was. One edge means a square.
        SetWidthFirst,   ///< Like Set, but reads a list as [width, height].
        SetToHeight,     ///< Like Set, but gives a square of the key's height.
        RoundUp,         ///< Rounds the sides up to a multiple of the key.
        RoundDown,       ///< Rounds them down instead, after a resize that kept the aspect ratio.
        Unmodelled       ///< Changes the size in a way that is not modelled, so the size becomes unknown.
    };

    Action action;
    std::string key;
    std::vector<std::string> flags; ///< The step runs only if all of these config flags are true.
};

/// One step of a processor that changes the values.
enum class ValueStep : std::uint8_t {
    Rescale,        ///< `do_rescale`: multiplies by `rescale_factor`.
    Offset,         ///< `offset`: subtracts 1 after rescaling.
    RescaleOffset,  ///< Like Offset, under the key `rescale_offset`.
    Normalize,      ///< `do_normalize`: subtracts `image_mean`, and divides by `image_std`.
    DivideAgain,    ///< `include_top`: divides by `image_std` once more.
    Flip,           ///< Converts RGB to BGR.
    FlipIfAsked,    ///< Like Flip, but only under `do_flip_channel_order`.
    Grey,           ///< `do_grayscale`: three equal channels.
    ToBfloat16,     ///< Casts to bfloat16, if the processor both rescales and normalizes.
    KeepBytes,      ///< The pixels stay uint8.
    OwnStatistics,  ///< Each image is standardized by its own mean and std.
    AddTrimap,      ///< Appends a trimap as a fourth channel.
    QuantizeColours ///< `do_color_quantize`: each pixel becomes the index of one of `clusters`.
};

/// Describes a group of processor classes in transformers that treat a config in the same way.
struct ProcessorClass {
    /// The class names, separated by spaces, without the suffix "ImageProcessor" or, for video, "Processor".
    std::string_view names;
    /// The tensor's name, then its axes. An axis may have a size after "=": a sum of products of numbers and keys.
    std::string_view output;
    std::vector<SizeStep> sizeSteps;
    std::vector<ValueStep> valueSteps;
    /// The recipe whose constants are the default `image_mean` and `image_std`; empty if there is none.
    std::string_view constants;
    /// The other defaults, as the members of a JSON object. Unless they are listed, `do_resize`, `do_rescale`,
    /// `do_normalize` and `default_to_square` are true, and other flags are false.
    std::string defaults;
};

/// Returns null if the table has no class of this name.
[[nodiscard]] const ProcessorClass* findProcessorClass(std::string_view name);
/// The steps that most classes share, with no defaults for sizes or constants.
[[nodiscard]] const ProcessorClass& plainProcessorClass();

} // namespace ti
