#include "core/io/default_entry.hpp"

#include "core/base/strings.hpp"

#include <algorithm>
#include <array>

namespace ti {
namespace {

/// How strongly an entry is preferred as the default, from the lowest to the highest.
enum class Priority : std::uint8_t {
    Unreadable,
    Other,
    Table,  ///< Anything else of rank 2 to 4.
    Planes, ///< Grey images, bands, slices or feature maps, which a shape cannot tell apart.
    Images, ///< Colour images, or an entry whose name says that it holds images.
};

/// A batch of clips or tiles has five axes, and a batch with several clips for each video has six.
constexpr Index kMostImageAxes = 6;
/// This is larger than 11, the size of the widest common convolution kernel.
constexpr Index kShortestSide = 12;
/// An image of a line of text is 16 times as wide as it is high. Tables of boxes or points, whose last axis can be
/// mistaken for colour channels, are more elongated.
constexpr Index kLongestColourAspect = 16;
/// Without colour channels, a more elongated array is more likely to be rows of scores or of transformer tokens.
constexpr Index kLongestGreyAspect = 3;

constexpr auto kImageWords =
    std::to_array<std::string_view>({"image", "img", "pixel", "picture", "photo", "frame", "video", "volume"});
/// Words in the names of a sample's targets, a model's outputs and a checkpoint's parameters.
constexpr auto kOtherWords = std::to_array<std::string_view>(
    {"mask",      "label", "seg",   "segmentation", "hot",    "box",  "keypoint", "logit", "feature",    "hidden",
     "attention", "attn",  "embed", "embedding",    "weight", "bias", "kernel",   "proj",  "projection", "optimizer"});

enum class NameHint : std::uint8_t { None, Images, Other };

/// The last known word decides: "image_mask" is a mask, and "mask_image" an image.
NameHint nameHintOf(const Entry& entry) {
    const std::vector<std::string> words = split(lowered(entry.name + " " + entry.description), " ._-/:0123456789");
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
        // Matching the end of the word also finds "bboxes" and "pixelMask".
        const auto endsWord = [&](std::string_view noun) {
            const std::size_t at = word->rfind(noun);
            if (at == std::string::npos)
                return false;
            const std::string_view plural = std::string_view(*word).substr(at + noun.size());
            return plural.empty() || plural == "s" || plural == "es";
        };
        if (std::ranges::any_of(kImageWords, endsWord))
            return NameHint::Images;
        if (std::ranges::any_of(kOtherWords, endsWord))
            return NameHint::Other;
    }
    return NameHint::None;
}

struct ImageSize {
    Index shorter;
    Index longer;
    bool inColour;
};

/// The image is taken to be the last two axes, or the two before the last if the last is short.
std::optional<ImageSize> likelyImageSizeOf(const Shape& shape) {
    const Index rank = std::ssize(shape);
    if (rank < 2 || rank > kMostImageAxes || elementCount(shape) == 0)
        return std::nullopt;
    const bool channelsLast = rank > 2 && shape.back() < kShortestSide;
    const Index rows = rank - (channelsLast ? 3 : 2);
    const auto [shorter, longer] = std::minmax(shape[rows], shape[rows + 1]);
    if (shorter < kShortestSide)
        return std::nullopt;
    // A leading axis of size 4 is far more often a batch or latents than RGBA.
    const bool colourFirst = rows > 0 && shape[rows - 1] == 3;
    const bool colourLast = shape.back() == 3 || shape.back() == 4;
    return ImageSize{shorter, longer, channelsLast ? colourLast : colourFirst};
}

/// The result is empty for an entry that does not look like images.
std::optional<Priority> imagePriorityOf(const Entry& entry) {
    const std::optional<ImageSize> size = likelyImageSizeOf(entry.shape);
    if (!size)
        return std::nullopt;
    const NameHint hint = nameHintOf(entry);
    if (hint == NameHint::Images)
        return Priority::Images;
    const bool holdsIds = entry.dtype == DType::Bool || (!isFloat(entry.dtype) && sizeOf(entry.dtype) > 2);
    const Index longestAspect = size->inColour ? kLongestColourAspect : kLongestGreyAspect;
    const bool tooElongated = (size->longer - 1) / size->shorter >= longestAspect;
    if (hint == NameHint::Other || holdsIds || tooElongated)
        return std::nullopt;
    return size->inColour ? Priority::Images : Priority::Planes;
}

std::pair<Priority, Index> rankingOf(const Entry& entry) {
    if (!entry.problem.empty())
        return {Priority::Unreadable, 0};
    if (const std::optional<Priority> priority = imagePriorityOf(entry))
        return {*priority, elementCount(entry.shape)};
    if (entry.shape.size() >= 2 && entry.shape.size() <= 4)
        return {Priority::Table, elementCount(entry.shape)};
    return {Priority::Other, 0};
}

} // namespace

const Entry& defaultEntry(const Entries& entries) {
    std::vector<std::pair<Priority, Index>> rankings(entries.size());
    std::ranges::transform(entries, rankings.begin(), rankingOf);
    return entries[std::ranges::max_element(rankings) - rankings.begin()];
}

} // namespace ti
