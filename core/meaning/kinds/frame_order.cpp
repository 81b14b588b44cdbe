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

/// Three gaps that are all small in a clip. Each wrong order widens at least one of them.
struct ClipGaps {
    double across = 0;   ///< Between neighbouring pixels.
    double channels = 0; ///< Between the steps of neighbouring channels.
    double frames = 0;

    [[nodiscard]] double disorder() const {
        // Still frames and grey images have no gap at all, which must not make up for any other.
        constexpr double kLeastGap = 0.3;
        return across * (channels + kLeastGap * across) * (frames + kLeastGap * across);
    }
    /// Colours give 0.1 to 0.5, and unrelated images 1.5.
    [[nodiscard]] bool channelsDisagree() const { return channels > 0.75 * across; }
    /// As in a pan of a pixel or two a frame.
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

/// Frames that were scrambled one by one and then stacked behind their channels are smooth in this reading too, but
/// each of its images is the same third of three frames. So rows a third apart are more alike than nearer ones.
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
    // The right order of a clip that moves gives 2 to 50. Noise and still grey clips give 1 +- 0.2.
    constexpr double kClearGain = 1.8;
    const int first = declared.rank() - 4;
    if (first < 0 || declared.channel() < first || !declared.hasImages())
        return std::nullopt;
    if (!tensor.isInCOrder()) {
        // A crop or a flip after the reshape leaves the frames as mixed as they were. The first clip shows it.
        const bool isClip = first > 0 || declared.find(Time) >= 0;
        if (!tensor.live || !isClip || tensor.size() == 0)
            return std::nullopt;
        return findFrameScramble((first > 0 ? tensor.rows(0, 1) : tensor).contiguous(), declared);
    }
    std::array<AxisRole, 4> roles{};
    for (int axis = 0; axis < 4; ++axis)
        roles[axis] = declared.countsItems(first + axis) ? Time : declared.roles()[first + axis];
    const Form form{{tensor.shape.begin() + first, tensor.shape.end()}, Axes({roles.begin(), roles.end()})};
    if (std::ranges::count(roles, Time) != 1 || form.sizeOf(Channel) != 3 || form.sizeOf(Time) < 2 ||
        std::min(form.sizeOf(Height), form.sizeOf(Width)) < kSmallestImage || tensor.size() == 0)
        return std::nullopt;

    const ClipGaps asDeclared = gapsOf(clipAs(roles, tensor, form));
    std::optional<FrameScramble> best;
    for (const std::array<AxisRole, 4>& other :
         {std::array{Time, Channel, Height, Width}, std::array{Channel, Time, Height, Width},
          std::array{Time, Height, Width, Channel}}) {
        // With time first in both, each frame is scrambled within itself, which is found frame by frame.
        if (other[0] == roles[0])
            continue;
        const ImageView clip = clipAs(other, tensor, form);
        const ClipGaps gaps = gapsOf(clip);
        // Sound images are doubted only for a clip too still to spoil them. Else a batch of three views of each
        // image would pass for a clip.
        if (!asDeclared.channelsDisagree() && gaps.across > asDeclared.across / kClearGain && !gaps.isNearlyStill())
            continue;
        const double gain = asDeclared.disorder() / gaps.disorder();
        if (gain > (best ? best->gain : kClearGain) && edgeAgreementOf(clip.item(0)) >= kColourAgreement &&
            !(other[3] == Channel && hasStrips(clip.item(0))))
            best = {Axes({other.begin(), other.end()}), gain};
    }
    return best;
}

} // namespace ti
