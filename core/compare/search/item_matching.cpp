#include "core/compare/search/item_matching.hpp"

#include "core/base/parallel.hpp"
#include "core/compare/chain/aligner.hpp"

#include <numeric>

namespace ti {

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
