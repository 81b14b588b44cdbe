#include "core/compare/search/item_matching.hpp"

#include "core/base/parallel.hpp"
#include "core/compare/chain/aligner.hpp"
#include "core/stats/moments.hpp"

#include <numeric>

namespace ti {

namespace {

constexpr Index kSketchSide = 8;
using Sketch = std::array<double, kSketchSide * kSketchSide>;

/// The brightness of an item in a few cells, with a mean of 0 and a length of 1.
Sketch sketchOf(const ImageView& item) {
    constexpr Index kPoints = 2 * kSketchSide;
    Sketch sketch{};
    for (Index y = 0; y < kPoints; ++y)
        for (Index x = 0; x < kPoints; ++x)
            for (Index c = 0; c < std::min<Index>(item.channels(), 3); ++c)
                sketch[y / 2 * kSketchSide + x / 2] +=
                    item.at(c, spread(y, kPoints, item.height()), spread(x, kPoints, item.width()));
    Moments moments;
    for (const double cell : sketch)
        moments.add(cell);
    for (double& cell : sketch) {
        cell = (cell - moments.mean) / std::sqrt(moments.squaredDeviations);
        cell = std::isfinite(cell) ? cell : 0;
    }
    return sketch;
}

} // namespace

std::vector<Likeness> rankByLikeness(const ImageView& batch, const ImageView& image, const Control& control) {
    std::vector<Sketch> turned;
    for (const Orientation orientation : Orientation::all())
        turned.push_back(sketchOf(oriented(image, orientation)));
    std::vector<Likeness> ranking(std::min(batch.items(), kMostShuffledItems));
    parallelFor(std::ssize(ranking), control.silent(), [&](Index item) {
        const Sketch own = sketchOf(batch.item(item));
        ranking[item] = {item, 0};
        for (const Sketch& other : turned)
            ranking[item].agreement =
                std::max(ranking[item].agreement, std::inner_product(own.begin(), own.end(), other.begin(), 0.0));
    });
    std::ranges::stable_sort(ranking, std::greater(), &Likeness::agreement);
    return ranking;
}

std::vector<Index> matchItems(const Chain& chain, const ImageView& a, const ImageView& b, const Control& control) {
    // Enough scattered values to tell any two photos apart.
    constexpr Index kProbes = 96;
    using Signature = std::array<float, kProbes>;
    const Aligner aligner(chain, a.channels());
    std::vector<Signature> ofA(a.items());
    std::vector<Signature> ofB(b.items());
    parallelFor(std::max(a.items(), b.items()), control.silent(), [&](Index item) {
        const Aligned pair = aligner(a.item(item % a.items()), b.item(item % b.items())).value();
        for (Index probe = 0; probe < kProbes; ++probe) {
            const Index c = probe % pair.b.channels();
            const Index y = scatter(probe, pair.b.height());
            const Index x = scatter(probe + kProbes, pair.b.width());
            constexpr double kLargest = 1e18; // Its square still fits a float.
            const auto finite = [](double value) { return std::abs(value) < kLargest ? static_cast<float>(value) : 0; };
            if (item < a.items())
                ofA[item][probe] = finite(pair.affine[c](pair.a.at(pair.channels[c], y, x)));
            if (item < b.items())
                ofB[item][probe] = finite(pair.b.at(c, y, x));
        }
    });
    std::vector<Index> unused = countingUp(a.items());
    std::vector<Index> partners;
    for (const Signature& wanted : ofB) {
        if (unused.empty())
            return {};
        const auto nearest = std::ranges::min_element(unused, {}, [&](Index item) {
            return std::transform_reduce(wanted.begin(), wanted.end(), ofA[item].begin(), 0.0F, std::plus(),
                                         [](float x, float y) { return std::abs(x - y); });
        });
        partners.push_back(*nearest);
        unused.erase(nearest);
    }
    return partners;
}

} // namespace ti
