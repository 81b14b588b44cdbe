#include "core/meaning/kinds/frame_order.hpp"

#include "core/meaning/texture.hpp"
#include "core/tensor/sequence.hpp"

namespace ti {
namespace {

/// The last four axes of the first clip, packed in the order of `roles`.
ImageView clipAs(const std::array<AxisRole, 4>& roles, const Tensor& tensor, const Form& declared) {
    Shape shape;
    for (const AxisRole role : roles)
        shape.push_back(declared.sizeOf(role));
    return viewOf(Tensor::packed(tensor.bytes.from(tensor.origin), tensor.encoding, shape),
                  Axes({roles.begin(), roles.end()}));
}

/// Three sums of absolute differences that are all small in a video clip. Each wrong axis order increases at least one
/// of them.
struct ClipGaps {
    double across = 0;   ///< Between neighbouring pixels.
    double channels = 0; ///< Between the gradients of neighbouring channels.
    double frames = 0;

    [[nodiscard]] double disorder() const {
        // Still frames and grey images have one gap of 0, which must not cancel the others in the product.
        constexpr double kLeastGap = 0.3;
        return across * (channels + kLeastGap * across) * (frames + kLeastGap * across);
    }
    /// The ratio of the two gaps is 0.1 to 0.5 for colour channels, and 1.5 for unrelated images.
    [[nodiscard]] bool channelsDisagree() const { return channels > 0.75 * across; }
    /// Whether the frames change no more than in a pan of a pixel or two a frame.
    [[nodiscard]] bool isNearlyStill() const { return frames < 2 * across; }
};

ClipGaps gapsOf(const ImageView& clip) {
    constexpr Index kSamples = 384;
    ClipGaps gaps;
    for (Index number = 0; number < kSamples; ++number) {
        const Index time = scatter(number, clip.items() - 1);
        const ImageView frame = clip.item(time);
        const Index c = number % 2;
        const Index y = scatter(number + kSamples, clip.height());
        const Index x = scatter(number + 2 * kSamples, clip.width() - 1);
        const double step = frame.at(c, y, x + 1) - frame.at(c, y, x);
        gaps.across += finiteGap(step, 0.0);
        gaps.channels += finiteGap(step, frame.at(c + 1, y, x + 1) - frame.at(c + 1, y, x));
        gaps.frames += finiteGap(frame.at(c, y, x), clip.item(time + 1).at(c, y, x));
    }
    return gaps;
}

/// Whether rows a third of the height apart are more alike than nearer rows. That happens if frames were scrambled one
/// by one and then stacked after the channel axis: read as interleaved they are smooth too, but each image consists of
/// the same third of three frames.
bool hasStrips(const ImageView& image) {
    constexpr Index kSamples = 384;
    constexpr double kClearlyMoreAlike = 0.8;
    const auto gapAt = [&](Index lag) {
        double sum = 0;
        for (Index number = 0; number < kSamples; ++number) {
            const Index y = scatter(number, image.height() - lag);
            const Index x = scatter(number + kSamples, image.width());
            sum += finiteGap(image.at(1, y, x), image.at(1, y + lag, x));
        }
        return sum;
    };
    return gapAt(image.height() / 3) < kClearlyMoreAlike * gapAt(image.height() / 6);
}

} // namespace

std::optional<FrameScramble> findFrameScramble(const Tensor& tensor, const Axes& declared) {
    using enum AxisRole;
    // The gain is 2 to 50 for the right order of a moving clip, and 1 +- 0.2 for noise and still grey clips.
    constexpr double kClearGain = 1.8;
    const int first = declared.rank() - 4;
    if (first < 0 || declared.channel() < first || !declared.hasImages())
        return std::nullopt;
    if (!tensor.isInCOrder()) {
        // A crop or a flip after the reshape leaves the frames just as mixed, and a copy of the first clip shows that.
        const bool isClip = first > 0 || declared.find(Time) >= 0;
        if (!tensor.live || !isClip || tensor.size() == 0)
            return std::nullopt;
        return findFrameScramble((first > 0 ? tensor.rows(0, 1) : tensor).contiguous(), declared);
    }
    std::array<AxisRole, 4> roles{};
    for (int axis = 0; axis < 4; ++axis)
        roles[axis] = declared.countsItems(first + axis) ? Time : declared.roles()[first + axis];
    const Form form{{tensor.shape.begin() + first, tensor.shape.end()}, Axes({roles.begin(), roles.end()})};
    if (std::ranges::count(roles, Time) != 1 || tensor.size() == 0)
        return std::nullopt;
    const bool isColourClip = form.sizeOf(Channel) == 3 && form.sizeOf(Time) >= 2;
    if (!isColourClip || std::min(form.sizeOf(Height), form.sizeOf(Width)) < kSmallestImage)
        return std::nullopt;

    const ClipGaps asDeclared = gapsOf(clipAs(roles, tensor, form));
    std::optional<FrameScramble> best;
    for (const std::array<AxisRole, 4>& other :
         {std::array{Time, Channel, Height, Width}, std::array{Channel, Time, Height, Width},
          std::array{Time, Height, Width, Channel}}) {
        // If time is first in both orders, each frame is scrambled within itself, and the item detector finds that.
        if (other[0] == roles[0])
            continue;
        const ImageView clip = clipAs(other, tensor, form);
        const ClipGaps gaps = gapsOf(clip);
        // Frames that look intact are doubted only if the clip is so still that scrambling would not show. Otherwise a
        // batch of three views of each image would pass for a scrambled clip.
        const bool looksIntact = !asDeclared.channelsDisagree() && gaps.across > asDeclared.across / kClearGain;
        if (looksIntact && !gaps.isNearlyStill())
            continue;
        const double gain = asDeclared.disorder() / gaps.disorder();
        const bool isBestSoFar = gain > (best ? best->gain : kClearGain);
        if (!isBestSoFar || edgeAgreementOf(clip.item(0)) < kColourAgreement)
            continue;
        if (other[3] != Channel || !hasStrips(clip.item(0)))
            best = {Axes({other.begin(), other.end()}), gain};
    }
    return best;
}

} // namespace ti
