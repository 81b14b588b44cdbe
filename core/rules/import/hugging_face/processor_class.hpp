#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ti {

/// One thing that a processor does to the height and width.
struct SizeStep {
    enum class Action : std::uint8_t {
        Resize,          ///< To a height and width, or keeping the aspect within the edges that the key gives.
        ResizeShortSide, ///< As Resize, but a longest edge is ignored.
        ResizeEachSide,  ///< As Resize, but a short side is stretched up to the shortest edge.
        ResizeLikeCoco,  ///< To the shortest edge, with the long side at most 1333 / 800 of it.
        ResizeToPatches, ///< To a height and width, rounded to `ensure_multiple_of`, perhaps keeping the aspect.
        ResizeLine,      ///< To the key's height, with any width; then perhaps padded.
        Set,             ///< To the key's height and width whatever they were. One edge stands for a square.
        SetWidthFirst,   ///< As Set, with a list read as [width, height].
        SetToHeight,     ///< As Set, to a square of the key's height.
        RoundUp,         ///< To a multiple of the key.
        RoundDown,       ///< Likewise, where a resize kept the aspect.
        Forget           ///< In a way that is not followed here.
    };

    Action action;
    std::string key;
    std::vector<std::string> flags; ///< It runs only if all of these are true.
};

/// One thing that a processor does to the values.
enum class ValueStep : std::uint8_t {
    Rescale,        ///< `do_rescale`: times `rescale_factor`.
    Offset,         ///< `offset`: minus 1 after rescaling.
    RescaleOffset,  ///< The same, under the key `rescale_offset`.
    Normalize,      ///< `do_normalize`: minus `image_mean`, over `image_std`.
    DivideAgain,    ///< `include_top`: over `image_std` once more.
    Flip,           ///< RGB to BGR.
    FlipIfAsked,    ///< The same, under `do_flip_channel_order`.
    Grey,           ///< `do_grayscale`: three equal channels.
    ToBfloat16,     ///< If it both rescales and normalizes.
    KeepBytes,      ///< The pixels stay uint8.
    OwnStatistics,  ///< Each image is standardized by its own mean and std.
    AddTrimap,      ///< A fourth channel.
    QuantizeColours ///< `do_color_quantize`: each pixel becomes the index of one of `clusters`.
};

/// What the classes of transformers that behave alike do with a config.
struct ProcessorClass {
    /// Without "ImageProcessor", or for a video processor without "Processor".
    std::string_view names;
    /// The tensor's name, then its axes. An axis may have a size after "=": a sum of products of numbers and keys.
    std::string_view output;
    std::vector<SizeStep> sizeSteps;
    std::vector<ValueStep> valueSteps;
    /// The recipe whose constants are the default `image_mean` and `image_std`; empty if there is none.
    std::string_view constants;
    /// Its other defaults, as the members of a JSON object. `do_resize`, `do_rescale`, `do_normalize` and
    /// `default_to_square` are true unless they are listed, and other flags false.
    std::string defaults;
};

/// Null if the name is in no row.
[[nodiscard]] const ProcessorClass* findProcessorClass(std::string_view name);
/// The steps that most classes share, with no defaults for sizes or constants.
[[nodiscard]] const ProcessorClass& plainProcessorClass();

} // namespace ti
