#include "core/io/default_entry.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <array>

namespace ti {
namespace {

/// From the weakest claim to the strongest.
enum class Looks : std::uint8_t {
    Unreadable,
    Other,
    Table,  ///< Anything else of rank 2 to 4.
    Planes, ///< Grey images, bands, slices or feature maps, which a shape cannot tell apart.
    Images, ///< In colour, or called so.
};

/// A batch of clips or of tiles has five axes, and one of several clips for each video six.
constexpr Index kMostImageAxes = 6;
/// Above the 11 of the widest common convolution kernel.
constexpr Index kShortestSide = 12;
/// A line of text is 16 times as wide as high. Rows of boxes or points, whose last axis passes for colour, are longer.
constexpr Index kLongestColourAspect = 16;
/// With no colour to go by, anything longer is more likely rows of scores or of a transformer's tokens.
constexpr Index kLongestGreyAspect = 3;

constexpr auto kImageWords =
    std::to_array<std::string_view>({"image", "img", "pixel", "picture", "photo", "frame", "video", "volume"});
/// A sample's targets, a model's outputs, and a checkpoint's parameters.
constexpr auto kOtherWords = std::to_array<std::string_view>(
    {"mask",      "label", "seg",   "segmentation", "hot",    "box",  "keypoint", "logit", "feature",    "hidden",
     "attention", "attn",  "embed", "embedding",    "weight", "bias", "kernel",   "proj",  "projection", "optimizer"});

enum class Called : std::uint8_t { Nothing, Images, Other };

/// The last known word decides: "image_mask" is a mask, and "mask_image" an image.
Called calledOf(const Entry& entry) {
    const std::vector<std::string> words = split(lowered(entry.name + " " + entry.description), " ._-/:0123456789");
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
        // By its ending, for "bboxes" and "pixelMask".
        const auto endsWord = [&](std::string_view noun) {
            const std::size_t at = word->rfind(noun);
            if (at == std::string::npos)
                return false;
            const std::string_view plural = std::string_view(*word).substr(at + noun.size());
            return plural.empty() || plural == "s" || plural == "es";
        };
        if (std::ranges::any_of(kImageWords, endsWord))
            return Called::Images;
        if (std::ranges::any_of(kOtherWords, endsWord))
            return Called::Other;
    }
    return Called::Nothing;
}

struct LikelyPlane {
    Index shorter;
    Index longer;
    bool inColour;
};

/// The last two axes, or the two before a short last one.
std::optional<LikelyPlane> likelyPlaneOf(const Shape& shape) {
    const Index rank = std::ssize(shape);
    if (rank < 2 || rank > kMostImageAxes || elementCount(shape) == 0)
        return std::nullopt;
    const bool channelsLast = rank > 2 && shape.back() < kShortestSide;
    const Index rows = rank - (channelsLast ? 3 : 2);
    const auto [shorter, longer] = std::minmax(shape[rows], shape[rows + 1]);
    if (shorter < kShortestSide)
        return std::nullopt;
    // Four planes in front are a batch or latents far more often than RGBA.
    const bool inColour = channelsLast ? shape.back() == 3 || shape.back() == 4 : rows > 0 && shape[rows - 1] == 3;
    return LikelyPlane{shorter, longer, inColour};
}

/// Nothing for an entry that is not images.
std::optional<Looks> likenessOf(const Entry& entry) {
    const std::optional<LikelyPlane> plane = likelyPlaneOf(entry.shape);
    if (!plane)
        return std::nullopt;
    const Called called = calledOf(entry);
    if (called == Called::Images)
        return Looks::Images;
    const bool holdsIds = entry.dtype == DType::Bool || (!isFloat(entry.dtype) && sizeOf(entry.dtype) > 2);
    const Index longestAspect = plane->inColour ? kLongestColourAspect : kLongestGreyAspect;
    if (called == Called::Other || holdsIds || (plane->longer - 1) / plane->shorter >= longestAspect)
        return std::nullopt;
    return plane->inColour ? Looks::Images : Looks::Planes;
}

std::pair<Looks, Index> claimOf(const Entry& entry) {
    if (!entry.problem.empty())
        return {Looks::Unreadable, 0};
    if (const std::optional<Looks> likeness = likenessOf(entry))
        return {*likeness, elementCount(entry.shape)};
    if (entry.shape.size() >= 2 && entry.shape.size() <= 4)
        return {Looks::Table, elementCount(entry.shape)};
    return {Looks::Other, 0};
}

} // namespace

const Entry& defaultEntry(const Entries& entries) {
    std::vector<std::pair<Looks, Index>> claims(entries.size());
    std::ranges::transform(entries, claims.begin(), claimOf);
    return entries[std::ranges::max_element(claims) - claims.begin()];
}

} // namespace ti
