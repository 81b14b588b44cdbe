#include "core/meaning/layout_rule.hpp"

#include "core/tensor/sequence.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ti {
namespace {

/// An axis of up to this size is as likely to belong to a small feature map as to an image.
constexpr Index kSmallSide = 16;

enum class ChannelAxis : std::uint8_t { Neither, First, Last };

double neighbourGapAlong(const Tensor& tensor, int axis) {
    constexpr Index kPairs = 512;
    if (tensor.shape[axis] < 2)
        return 0;
    double sum = 0;
    for (Index pair = 0; pair < kPairs; ++pair) {
        Shape index = unravel(scatter(pair, tensor.size()), tensor.shape);
        const double here = tensor.at(index);
        index[axis] += index[axis] == 0 ? 1 : -1;
        sum += finiteGap(tensor.at(index), here);
    }
    return sum;
}

/// Height and width are about equally smooth, and the middle axis is one of them. So the channel axis is whichever of
/// the first and the last differs more from the middle one in smoothness.
ChannelAxis channelAxisByValues(const Tensor& tensor) {
    // Photos are up to 1.5 times as smooth one way as the other.
    const double clearDifference = std::log(2.0);
    if (tensor.size() == 0)
        return ChannelAxis::Neither;
    const int last = tensor.rank() - 1;
    const double middle = neighbourGapAlong(tensor, last - 1);
    const auto unlikeness = [&](int axis) { return std::abs(std::log(neighbourGapAlong(tensor, axis) / middle)); };
    const double difference = unlikeness(last) - unlikeness(last - 2);
    if (!(std::abs(difference) > clearDifference))
        return ChannelAxis::Neither;
    return difference > 0 ? ChannelAxis::Last : ChannelAxis::First;
}

ChannelAxis channelAxisByShape(int rank, Index first, Index middle, Index last) {
    if (rank == 3)
        return isChannelLike(last) && last < first && last < middle ? ChannelAxis::Last : ChannelAxis::First;
    return isChannelLike(first) && (middle > kSmallSide || last > kSmallSide) ? ChannelAxis::First : ChannelAxis::Last;
}

ChannelAxis onlyAxisOfThree(Index first, Index last) {
    if ((first == 3) == (last == 3))
        return ChannelAxis::Neither;
    return first == 3 ? ChannelAxis::First : ChannelAxis::Last;
}

} // namespace

AxesReading inferAxes(const Tensor& tensor) {
    const int rank = tensor.rank();
    if (tensor.imageFile)
        return {Axes::of(rank == 2 ? Layout::HW : Layout::HWC, tensor.shape), Basis::Declared};
    if (rank != 3 && rank != 4)
        return {Axes::of(layoutsOfRank(rank).front(), tensor.shape)};

    const Index first = tensor.shape[rank - 3];
    const Index middle = tensor.shape[rank - 2];
    const Index last = tensor.shape[rank - 1];
    const ChannelAxis base = channelAxisByShape(rank, first, middle, last);
    const auto reading = [&](ChannelAxis channels, bool ambiguous, std::string doubt) {
        const Layout layout =
            layoutOf(channels == ChannelAxis::First ? MemoryOrder::Planar : MemoryOrder::Interleaved, rank == 4);
        return AxesReading{.value = Axes::of(layout, tensor.shape), .ambiguous = ambiguous, .doubt = std::move(doubt)};
    };

    if (isChannelLike(first) && isChannelLike(last)) {
        const std::string doubt =
            fmt::format("both the axis of {} and the last axis, of {}, could be the channels", first, last);
        const ChannelAxis onlyThree = onlyAxisOfThree(first, last);
        const bool isClear = rank == 3 ? onlyThree == base : onlyThree != ChannelAxis::Neither && middle > kSmallSide;
        if (isClear)
            return reading(onlyThree, false, doubt);
        const ChannelAxis favoured = channelAxisByValues(tensor);
        return reading(favoured == ChannelAxis::Neither ? base : favoured, true, doubt);
    }
    if (isChannelLike(first) || isChannelLike(last)) {
        const ChannelAxis only = isChannelLike(first) ? ChannelAxis::First : ChannelAxis::Last;
        return reading(only, only != base,
                       only == base ? "" : "the image would be so small that any axis could be the channels");
    }
    const ChannelAxis other = base == ChannelAxis::First ? ChannelAxis::Last : ChannelAxis::First;
    if (first != last && middle == (other == ChannelAxis::First ? last : first))
        return reading(other, true,
                       "no axis has 1, 3 or 4 channels, and the pair of equal axes looks like height and width");
    // A stack of masks can mislead the smoothness test, but no image is a few rows high with many times as many
    // channels.
    constexpr Index kMostChannelsPerRow = 4;
    const bool plausible =
        other == ChannelAxis::Last ? last <= kMostChannelsPerRow * first : first <= kMostChannelsPerRow * last;
    if (plausible && channelAxisByValues(tensor) == other)
        return reading(other, true, "no axis has 1, 3 or 4 channels, and the values are smoother in this reading");
    return reading(base, false, "");
}

} // namespace ti
