#include "core/compare/search/item_matching.hpp"

#include "core/compare/chain/aligner.hpp"
#include "core/platform/parallel.hpp"
#include "core/stats/moments.hpp"

#include <numeric>

namespace ti {

namespace {

constexpr Index kThumbnailSide = 8;
using GreyThumbnail = std::array<double, kThumbnailSide * kThumbnailSide>;

/// A tiny greyscale thumbnail of an item, normalized to zero mean and unit length.
GreyThumbnail greyThumbnailOf(const ImageView& item) {
    constexpr Index kPoints = 2 * kThumbnailSide;
    GreyThumbnail thumbnail{};
    for (Index y = 0; y < kPoints; ++y)
        for (Index x = 0; x < kPoints; ++x)
            for (Index c = 0; c < std::min<Index>(item.channels(), 3); ++c)
                thumbnail[y / 2 * kThumbnailSide + x / 2] +=
                    item.at(c, spread(y, kPoints, item.height()), spread(x, kPoints, item.width()));
    Moments moments;
    for (const double cell : thumbnail)
        moments.add(cell);
    for (double& cell : thumbnail) {
        cell = (cell - moments.mean) / std::sqrt(moments.squaredDeviations);
        cell = std::isfinite(cell) ? cell : 0;
    }
    return thumbnail;
}

} // namespace

std::vector<ItemSimilarity> rankBySimilarity(const ImageView& batch, const ImageView& image, const Control& control) {
    std::vector<GreyThumbnail> orientedThumbnails;
    for (const Orientation orientation : Orientation::all())
        orientedThumbnails.push_back(greyThumbnailOf(oriented(image, orientation)));
    std::vector<ItemSimilarity> ranking(std::min(batch.items(), kMostShuffledItems));
    parallelFor(std::ssize(ranking), control.silent(), [&](Index item) {
        const GreyThumbnail own = greyThumbnailOf(batch.item(item));
        ranking[item] = {item, 0};
        for (const GreyThumbnail& other : orientedThumbnails)
            ranking[item].correlation =
                std::max(ranking[item].correlation, std::inner_product(own.begin(), own.end(), other.begin(), 0.0));
    });
    std::ranges::stable_sort(ranking, std::greater(), &ItemSimilarity::correlation);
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
            constexpr double kLargest = 1e18; // The square of this still fits a float.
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
