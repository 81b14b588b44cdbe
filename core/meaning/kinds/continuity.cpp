#include "core/meaning/kinds/continuity.hpp"

#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"
#include "core/tensor/sequence.hpp"

namespace ti {
namespace {

/// Planes are compared by the means of a grid with this many cells a side. Fine texture and a fast pan hardly change
/// those means.
constexpr Index kCellsASide = 8;

using CellMeans = std::array<double, kCellsASide * kCellsASide>;

CellMeans cellMeansOf(const ImageView& planes, Index plane) {
    constexpr Index kPointsASide = 4 * kCellsASide;
    constexpr Index kPointsACell = kPointsASide / kCellsASide;
    CellMeans means{};
    for (Index y = 0; y < kPointsASide; ++y)
        for (Index x = 0; x < kPointsASide; ++x)
            means[y / kPointsACell * kCellsASide + x / kPointsACell] +=
                planes.at(plane, spread(y, kPointsASide, planes.height()), spread(x, kPointsASide, planes.width())) /
                (kPointsACell * kPointsACell);
    return means;
}

double gapBetween(const CellMeans& one, const CellMeans& other) {
    double sum = 0;
    for (std::size_t cell = 0; cell < one.size(); ++cell)
        sum += finiteGap(one[cell], other[cell]);
    return sum;
}

} // namespace

bool isContinuousAlong(int axis, const Tensor& tensor, const Axes& axes) {
    // Relative to the difference between distant cells of one image, unrelated images differ by 0.8 and more.
    constexpr double kAlike = 0.6;
    // In a shuffled batch, near and distant planes differ equally, give or take a third.
    constexpr double kDriftsApart = 1.5;
    constexpr Index kFewestPlanes = 4;
    constexpr Index kMostPairs = 16;
    const Index count = tensor.shape[axis];
    if (count < kFewestPlanes || tensor.size() == 0)
        return false;
    // This view takes index 0 of every other axis, and puts `axis` in the place of the channels.
    ImageView planes = viewOf(tensor, axes).item(0);
    planes.channel = {count, tensor.strides[axis]};

    double next = 0;
    double far = 0;
    double within = 0;
    Index dissenting = 0;
    const Index pairs = std::min(count - 1, kMostPairs);
    for (Index pair = 0; pair < pairs; ++pair) {
        const Index plane = spread(pair, pairs, count - 1);
        const CellMeans means = cellMeansOf(planes, plane);
        CellMeans elsewhere = means;
        std::ranges::rotate(elsewhere, elsewhere.begin() + (kCellsASide + 1) * kCellsASide / 2);
        const double toNext = gapBetween(means, cellMeansOf(planes, plane + 1));
        const double toFar = gapBetween(means, cellMeansOf(planes, (plane + count / 2) % count));
        next += toNext;
        far += toFar;
        within += gapBetween(means, elsewhere);
        dissenting += toNext > toFar ? 1 : 0;
    }
    // A few planes with large values can decide the sums, so most pairs must agree too. A scene cut spoils one pair.
    constexpr double kMostDissenting = 0.25;
    return next < kAlike * within && far > kDriftsApart * next &&
           static_cast<double>(dissenting) <= kMostDissenting * static_cast<double>(pairs);
}

} // namespace ti
