#include "core/meaning/layout_rule.hpp"

#include "core/tensor/sequence.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ti {
namespace {

/// Up to this size, an axis may as well be a small feature map's as an image's.
constexpr Index kSmallSide = 16;

enum class End : std::uint8_t { Neither, First, Last };

double gapAlong(const Tensor& tensor, int axis) {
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

/// The two image axes are about equally smooth, so the channels are at the end that is unlike the middle axis.
End endThatPixelsFavour(const Tensor& tensor) {
    // Photos are up to 1.5 times as smooth one way as the other.
    const double clearDifference = std::log(2.0);
    if (tensor.size() == 0)
        return End::Neither;
    const int last = tensor.rank() - 1;
    const double middle = gapAlong(tensor, last - 1);
    const auto unlikeness = [&](int axis) { return std::abs(std::log(gapAlong(tensor, axis) / middle)); };
    const double difference = unlikeness(last) - unlikeness(last - 2);
    if (!(std::abs(difference) > clearDifference))
        return End::Neither;
    return difference > 0 ? End::Last : End::First;
}

End baseRule(int rank, Index first, Index middle, Index last) {
    if (rank == 3)
        return isChannelLike(last) && last < first && last < middle ? End::Last : End::First;
    return isChannelLike(first) && (middle > kSmallSide || last > kSmallSide) ? End::First : End::Last;
}

End onlyEndOfThree(Index first, Index last) {
    if ((first == 3) == (last == 3))
        return End::Neither;
    return first == 3 ? End::First : End::Last;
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
    const End base = baseRule(rank, first, middle, last);
    const auto reading = [&](End end, bool ambiguous, std::string doubt) {
        const Layout layout = layoutOf(end == End::First ? MemoryOrder::Planar : MemoryOrder::Interleaved, rank == 4);
        return AxesReading{.value = Axes::of(layout, tensor.shape), .ambiguous = ambiguous, .doubt = std::move(doubt)};
    };

    if (isChannelLike(first) && isChannelLike(last)) {
        const std::string doubt =
            fmt::format("both the axis of {} and the last axis, of {}, could be the channels", first, last);
        const End onlyThree = onlyEndOfThree(first, last);
        if (rank == 3 ? onlyThree == base : onlyThree != End::Neither && middle > kSmallSide)
            return reading(onlyThree, false, doubt);
        const End favoured = endThatPixelsFavour(tensor);
        return reading(favoured == End::Neither ? base : favoured, true, doubt);
    }
    if (isChannelLike(first) || isChannelLike(last)) {
        const End only = isChannelLike(first) ? End::First : End::Last;
        return reading(only, only != base,
                       only == base ? "" : "the image would be so small that any axis could be the channels");
    }
    const End other = base == End::First ? End::Last : End::First;
    if (first != last && middle == (other == End::First ? last : first))
        return reading(other, true,
                       "no axis has 1, 3 or 4 channels, and the pair of equal axes looks like height and width");
    // A stack of masks has odd gaps, but no image is a few rows high and has many times as many channels.
    constexpr Index kMostChannelsPerRow = 4;
    const bool plausible =
        other == End::Last ? last <= kMostChannelsPerRow * first : first <= kMostChannelsPerRow * last;
    if (plausible && endThatPixelsFavour(tensor) == other)
        return reading(other, true, "no axis has 1, 3 or 4 channels, and the values are smoother in this reading");
    return reading(base, false, "");
}

} // namespace ti
