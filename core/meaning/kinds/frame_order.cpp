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

/// The product of three gaps that are all small in a clip: between neighbouring pixels, between the edges of
/// neighbouring channels, and between frames. Each wrong order widens at least one of them.
double disorderOf(const ImageView& clip) {
    constexpr Index kSamples = 384;
    double across = 0;
    double channels = 0;
    double frames = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index time = scatter(number, clip.items() - 1);
        const ImageView frame = clip.item(time);
        const Index c = number % 2;
        const Index y = scatter(number + kSamples, clip.height());
        const Index x = scatter(number + 2 * kSamples, clip.width() - 1);
        const double step = frame.at(c, y, x + 1) - frame.at(c, y, x);
        across += finiteGap(step, 0.0);
        channels += finiteGap(step, frame.at(c + 1, y, x + 1) - frame.at(c + 1, y, x));
        frames += finiteGap(frame.at(c, y, x), clip.item(time + 1).at(c, y, x));
    }
    return across * channels * frames;
}

bool isInCOrder(const Tensor& tensor) {
    Index stride = sizeOf(tensor.dtype());
    for (int axis = tensor.rank() - 1; axis >= 0; stride *= tensor.shape[axis--])
        if (tensor.shape[axis] > 1 && tensor.strides[axis] != stride)
            return false;
    return true;
}

} // namespace

std::optional<FrameScramble> findFrameScramble(const Tensor& tensor, const Axes& declared) {
    using enum AxisRole;
    // The right order of a clip that moves gives 3 to 100. Noise and still grey clips give 1 +- 0.2.
    constexpr double kClearGain = 2.2;
    const int first = declared.rank() - 4;
    if (first < 0 || declared.channel() < first || !declared.hasPictures() || !isInCOrder(tensor))
        return std::nullopt;
    std::array<AxisRole, 4> roles{};
    for (int axis = 0; axis < 4; ++axis)
        roles[axis] = declared.countsItems(first + axis) ? Time : declared.roles()[first + axis];
    const Form form{{tensor.shape.begin() + first, tensor.shape.end()}, Axes({roles.begin(), roles.end()})};
    if (std::ranges::count(roles, Time) != 1 || form.sizeOf(Channel) != 3 || form.sizeOf(Time) < 2 ||
        std::min(form.sizeOf(Height), form.sizeOf(Width)) < kSmallestPicture || tensor.size() == 0)
        return std::nullopt;

    const double asDeclared = disorderOf(clipAs(roles, tensor, form));
    std::optional<FrameScramble> best;
    for (const std::array<AxisRole, 4>& other :
         {std::array{Time, Channel, Height, Width}, std::array{Channel, Time, Height, Width},
          std::array{Time, Height, Width, Channel}}) {
        // With time first in both, each frame is scrambled within itself, which is found frame by frame.
        if (other[0] == roles[0])
            continue;
        const ImageView clip = clipAs(other, tensor, form);
        const double gain = asDeclared / disorderOf(clip);
        if (gain > (best ? best->gain : kClearGain) && edgeAgreementOf(clip.item(0)) >= kColourAgreement)
            best = {Axes({other.begin(), other.end()}), gain};
    }
    return best;
}

} // namespace ti
