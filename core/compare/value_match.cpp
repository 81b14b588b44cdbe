#include "core/compare/value_match.hpp"

#include "core/stats/scan.hpp"

#include <map>
#include <numeric>

namespace ti {
namespace {

using Column = std::vector<double>;

/// Enough to fix a line to a hundredth of a level under resampling noise.
constexpr Index kSamples = 768;
constexpr double kKeptShare = 0.9;

Column sampleChannel(const ImageView& item, Index c, Index block) {
    const Index across = item.width() - block + 1;
    const Index places = across * (item.height() - block + 1);
    Column column(std::min(places, kSamples));
    Column row(block);
    for (Index number = 0; number < std::ssize(column); ++number) {
        const Index place = places <= kSamples ? number : scatter(number, places);
        for (Index y = 0; y < block; ++y) {
            item.readRow(c, place / across + y, place % across, row);
            column[number] += std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(block * block);
        }
    }
    return column;
}

/// The error below which the bulk of the pairs lie, and the RMS of that bulk.
struct Bulk {
    double cutoff = kInfinity;
    double rms = kInfinity;
};

Bulk bulkOf(const Column& x, const Column& y, const Affine& line) {
    Column errors;
    for (std::size_t at = 0; at < x.size(); ++at)
        if (const double error = std::abs(y[at] - line(x[at])); std::isfinite(error))
            errors.push_back(error);
    if (errors.empty())
        return {};
    const auto last = errors.begin() + static_cast<Index>(kKeptShare * static_cast<double>(errors.size()));
    std::ranges::nth_element(errors, last);
    return {*last, std::sqrt(std::inner_product(errors.begin(), last + 1, errors.begin(), 0.0) /
                             static_cast<double>(last + 1 - errors.begin()))};
}

struct Line {
    Affine affine;
    double rms = kInfinity;
};

Line fitLine(const Column& x, const Column& y) {
    constexpr int kRounds = 3;
    Line line;
    double cutoff = kInfinity;
    for (int round = 0; round < kRounds; ++round) {
        std::array<double, 5> sums{};
        auto& [count, sumX, sumY, sumXX, sumXY] = sums;
        std::optional<std::size_t> pivot;
        for (std::size_t at = 0; at < x.size(); ++at) {
            if (!std::isfinite(x[at] + y[at]) || std::abs(y[at] - line.affine(x[at])) > cutoff)
                continue;
            pivot = pivot.value_or(at);
            const double u = x[at] - x[*pivot];
            const double v = y[at] - y[*pivot];
            sums = {count + 1, sumX + u, sumY + v, sumXX + u * u, sumXY + u * v};
        }
        const double spreadOfX = sumXX - sumX * sumX / count;
        if (!pivot || (round > 0 && !(spreadOfX > 0))) // The bulk is one flat colour, and fixes no line.
            break;
        const double gain = spreadOfX > 0 ? (sumXY - sumX * sumY / count) / spreadOfX : 1;
        line.affine = {gain, y[*pivot] + sumY / count - gain * (x[*pivot] + sumX / count)};
        const Bulk bulk = bulkOf(x, y, line.affine);
        cutoff = bulk.cutoff;
        line.rms = bulk.rms;
    }
    return line;
}

class Matcher {
public:
    Matcher(const ImageView& a, const ImageView& b, const Recipes& recipes, Index block)
        : m_recipes(recipes), m_levelsOfA(recipes.a.value_or(Scaling{})) {
        for (Index c = 0; c < a.channels(); ++c)
            m_a.push_back(sampleChannel(a, c, block));
        Moments all;
        for (Index c = 0; c < b.channels(); ++c) {
            m_b.push_back(sampleChannel(b, c, block));
            Moments values;
            for (const double value : m_b.back())
                values.add(value);
            m_contrast += values.count > 0 ? values.deviation() : 0;
            all.merge(values);
        }
        const double level = recipes.b ? 1 / recipes.b->deviation[0] : all.count > 0 ? (all.max - all.min) / kWhite : 0;
        // Resampling shifts means by up to a level, and truncating to 8 bits by half of one.
        const double levels = block > 1 ? 1 : recipes.exactB && !recipes.exactA ? 0.6 : 0;
        m_slack = static_cast<double>(m_b.size()) *
                  (levels * level + 2e-6 * std::max({std::abs(all.min), std::abs(all.max), 1e-30}));
        if (m_a.size() == 3 || m_a.size() == 4) {
            m_luma.resize(m_a[0].size());
            for (std::size_t at = 0; at < m_luma.size(); ++at)
                m_luma[at] = 0.299 * m_levelsOfA.level(0, m_a[0][at]) + 0.587 * m_levelsOfA.level(1, m_a[1][at]) +
                             0.114 * m_levelsOfA.level(2, m_a[2][at]);
        }
    }

    ValueMatch best() {
        const std::vector<std::vector<Index>> maps = channelMaps();
        double lowest = kInfinity;
        for (const auto& channels : maps)
            lowest = std::min(lowest, freeError(channels));
        std::optional<ValueMatch> chosen;
        const auto rank = [](const ValueMatch& match) {
            return std::pair(match.causes.size(), match.causes.contains(CauseKind::Scaling));
        };
        for (const auto& channels : maps) {
            // Another order has to be clearly better, or grey pictures would get one by chance.
            if (freeError(channels) > kAsGood * lowest + 1e-5 * m_contrast)
                continue;
            ValueMatch match = matchWith(channels);
            if (!chosen || rank(match) < rank(*chosen))
                chosen = std::move(match);
        }
        return chosen.value_or(ValueMatch{ValueMap::identity(std::ssize(m_b))});
    }

private:
    /// A fit within this factor of the free one's error is as good, and is taken if it needs fewer causes.
    static constexpr double kAsGood = 1.3;

    [[nodiscard]] const Column& columnOfA(Index c) const { return c == kLuma ? m_luma : m_a[c]; }

    /// The identity first, then the reversal, since ties go to the earlier.
    [[nodiscard]] std::vector<std::vector<Index>> channelMaps() const {
        const Index count = std::ssize(m_b);
        std::vector<std::vector<Index>> maps;
        std::vector<Index> order = ValueMap::identity(std::ssize(m_a)).channels;
        if (m_a.size() == 1)
            return {std::vector<Index>(count, 0)};
        if (std::ssize(m_a) < count)
            return {};
        maps.emplace_back(order.begin(), order.begin() + count);
        if (std::ssize(m_a) > kMostColourChannels)
            return maps;
        if (count == 3)
            maps.push_back({2, 1, 0});
        while (std::ranges::next_permutation(order).found)
            maps.emplace_back(order.begin(), order.begin() + count);
        if (!m_luma.empty())
            maps.emplace_back(count, kLuma);
        return maps;
    }

    const Line& lineFor(Index from, Index to) {
        const auto [found, added] = m_lines.try_emplace({from, to});
        if (added)
            found->second = fitLine(columnOfA(from), m_b[to]);
        return found->second;
    }

    double freeError(const std::vector<Index>& channels) {
        double sum = 0;
        for (Index c = 0; c < std::ssize(channels); ++c)
            sum += lineFor(channels[c], c).rms;
        return sum;
    }

    [[nodiscard]] double errorOf(const std::vector<Index>& channels, const std::vector<Affine>& affine,
                                 double gamma = 1) const {
        double sum = 0;
        for (Index c = 0; c < std::ssize(channels); ++c) {
            Column x = columnOfA(channels[c]);
            for (std::size_t at = 0; gamma != 1 && at < x.size(); ++at)
                x[at] = m_levelsOfA.value(
                    channels[c],
                    kWhite * std::pow(std::max(m_levelsOfA.level(channels[c], x[at]), 0.0) / kWhite, gamma));
            sum += bulkOf(x, m_b[c], affine[c]).rms;
        }
        return sum;
    }

    /// Through A's levels, and out by another recipe.
    [[nodiscard]] std::vector<Affine> through(const std::vector<Index>& channels, const Scaling& to) const {
        std::vector<Affine> affine;
        for (Index c = 0; c < std::ssize(channels); ++c) {
            const Scaling from = channels[c] == kLuma ? Scaling{} : m_levelsOfA;
            const Index source = std::max<Index>(channels[c], 0);
            affine.push_back({from.deviationOf(source) / to.deviationOf(c),
                              (from.meanOf(source) - to.meanOf(c)) / to.deviationOf(c)});
        }
        return affine;
    }

    /// Swapping before a recipe, whichever it is, gives lines that cancel when followed round the permutation.
    [[nodiscard]] bool cancelsAroundCycles(const std::vector<Index>& channels,
                                           const std::vector<Affine>& affine) const {
        if (m_a.size() != m_b.size() ||
            !std::ranges::is_permutation(channels, ValueMap::identity(std::ssize(m_b)).channels))
            return false;
        for (Index start = 0; start < std::ssize(channels); ++start) {
            Affine round = affine[start];
            for (Index c = channels[start]; c != start; c = channels[c])
                round = {round.gain * affine[c].gain, round(affine[c].offset)};
            if (std::abs(round.gain - 1) > 1e-3 || std::abs(round.offset) > 1e-3 * m_contrast)
                return false;
        }
        return true;
    }

    [[nodiscard]] double gammaBetween(const std::vector<Index>& channels, const Scaling& levelsOfB) const {
        double product = 0;
        double energy = 0;
        for (Index c = 0; c < std::ssize(channels); ++c) {
            for (std::size_t at = 0; at < m_b[c].size(); ++at) {
                const double from = m_levelsOfA.level(channels[c], m_a[channels[c]][at]) / kWhite;
                const double to = levelsOfB.level(c, m_b[c][at]) / kWhite;
                if (std::min(from, to) > 0.05 &&
                    std::max(from, to) < 0.98) { // Weighted, as rounding distorts dark logarithms.
                    product += to * to * std::log(from) * std::log(to);
                    energy += to * to * std::log(from) * std::log(from);
                }
            }
        }
        return energy > 0 ? std::round(product / energy * 1000) / 1000 : 1;
    }

    ValueMatch matchWith(const std::vector<Index>& channels) {
        const double freeFit = freeError(channels);
        ValueMatch match{ValueMap::identity(std::ssize(channels)), {}, m_contrast > 0 ? freeFit / m_contrast : 1};
        ValueMap& map = match.map;
        if (m_a.size() != m_b.size() || channels[0] == kLuma)
            match.causes.insert(CauseKind::Channels);
        if (channels != map.channels && std::ranges::count(channels, channels[0]) == 1 && channels.size() > 1)
            match.causes.insert(CauseKind::ChannelOrder);
        map.channels = channels;
        map.levelsOfA = m_levelsOfA;
        const auto fits = [&](const std::vector<Affine>& affine) {
            return errorOf(channels, affine) <= kAsGood * freeFit + m_slack;
        };
        const std::vector<Affine> sameRecipe = through(channels, m_levelsOfA);
        if (fits(map.affine) && errorOf(channels, map.affine) <= errorOf(channels, sameRecipe))
            return match;
        std::vector<Affine> free;
        for (Index c = 0; c < std::ssize(channels); ++c)
            free.push_back(lineFor(channels[c], c).affine);
        if (fits(sameRecipe) ||
            (match.causes.contains(CauseKind::ChannelOrder) && cancelsAroundCycles(channels, free))) {
            map.affine = map.unscaled = fits(sameRecipe) ? sameRecipe : free;
            return match;
        }
        map.affine = map.unscaled = sameRecipe;
        if (m_recipes.a && m_recipes.b) {
            const std::vector<Affine> byRecipes = through(channels, *m_recipes.b);
            const double gamma = channels[0] == kLuma ? 1 : gammaBetween(channels, *m_recipes.b);
            const bool curved = !fits(byRecipes) && gamma > 0.1 && errorOf(channels, byRecipes, gamma) < 0.7 * freeFit;
            if (curved) {
                map.gamma = gamma;
                match.causes.insert(CauseKind::Gamma);
            }
            if (curved || fits(byRecipes))
                free = byRecipes;
        }
        // A line that leaves most of the error has not been verified.
        if (map.gamma != 1 || 2 * errorOf(channels, free) < errorOf(channels, sameRecipe))
            map.affine = free;
        if (!map.scales())
            return match;
        match.causes.insert(CauseKind::Scaling);
        // With the swap undone and the scaling not, B should still follow its own recipe.
        const Scaling own = m_recipes.b.value_or(Scaling{});
        for (Index c = 0;
             match.causes == CauseSet{CauseKind::ChannelOrder, CauseKind::Scaling} && c < std::ssize(channels); ++c)
            map.unscaled[c] = {own.deviationOf(channels[c]) / own.deviationOf(c),
                               (own.meanOf(channels[c]) - own.meanOf(c)) / own.deviationOf(c)};
        return match;
    }

    Recipes m_recipes;
    Scaling m_levelsOfA;
    std::vector<Column> m_a;
    std::vector<Column> m_b;
    Column m_luma;
    double m_contrast = 0; ///< Summed over B's channels, as the errors are.
    double m_slack = 0;
    std::map<std::pair<Index, Index>, Line> m_lines;
};

} // namespace

ValueMatch matchValues(const ImageView& a, const ImageView& b, const Recipes& recipes, Index block) {
    return Matcher(a, b, recipes, std::clamp<Index>(std::min(b.width(), b.height()) / 4, 1, block)).best();
}

} // namespace ti
