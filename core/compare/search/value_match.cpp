#include "core/compare/search/value_match.hpp"

#include "core/compare/search/line_fit.hpp"
#include "core/meaning/recipes/family.hpp"
#include "core/meaning/recipes/value_sample.hpp"
#include "core/ops/values/gamma.hpp"
#include "core/stats/scan.hpp"

#include <map>
#include <numeric>

namespace ti {
namespace {

/// This many samples determine a gain and offset to a hundredth of a level, despite resampling noise.
constexpr Index kSamples = 768;
/// Truncating to 8 bits shifts a mean by half a level, and a little more by chance.
constexpr double kTruncationLevels = 0.6;
/// The error of float32 arithmetic, relative to the largest value.
constexpr double kFloat32Error = 2e-6;
/// Relative to the contrast: errors within `kEqualErrors` are tied, and a map within `kCancels` is the identity.
constexpr double kEqualErrors = 1e-5;
constexpr double kCancels = 1e-3;
/// A gamma is accepted if it leaves under `kGammaGain` of the error without it, and is above `kLowestGamma`.
constexpr double kGammaGain = 0.7;
constexpr double kLowestGamma = 0.1;

Column sampleChannel(const ImageView& item, Index c, Index block) {
    const Index across = item.width() - block + 1;
    const Index places = across * (item.height() - block + 1);
    Column column(std::min(places, kSamples));
    Column row(block);
    for (Index number = 0; number < std::ssize(column); ++number) {
        const Index place = samplePosition(number, kSamples, places);
        for (Index y = 0; y < block; ++y) {
            item.readRow(c, place / across + y, place % across, row);
            column[number] += std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(block * block);
        }
    }
    return column;
}

/// The error that may remain in one channel of B even with the true gain and offset.
double slackOf(const Moments& valuesOfB, const Recipes& recipes, Index block) {
    double level = valuesOfB.count > 0 ? (valuesOfB.max - valuesOfB.min) / kWhite : 0;
    if (recipes.b)
        level = 1 / recipes.b->deviation[0];
    double levels = recipes.exactB && !recipes.exactA ? kTruncationLevels : 0;
    if (block > 1) // Resampling shifts means by up to a level.
        levels = 1;
    return levels * level + kFloat32Error * std::max({std::abs(valuesOfB.min), std::abs(valuesOfB.max), 1e-30});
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
            m_deviations.push_back(values.count > 0 ? values.deviation() : 0);
            m_contrast += m_deviations.back();
            all.merge(values);
        }
        m_slack = static_cast<double>(m_b.size()) * slackOf(all, recipes, block);
        if (hasColourCount(a.channels())) {
            m_luma.resize(m_a[0].size());
            for (std::size_t at = 0; at < m_luma.size(); ++at)
                for (Index c = 0; c < 3; ++c)
                    m_luma[at] += kLumaWeights[c] * m_levelsOfA.level(c, m_a[c][at]);
        }
    }

    ValueMatch best() {
        const std::vector<std::vector<Index>> maps = channelMaps();
        if (!maps.empty() && arePlainlyUnrelated()) {
            ValueMatch none{ValueMap::identity(std::ssize(m_b))};
            none.map.channels = maps.front();
            return none;
        }
        for (const auto& channels : maps)
            m_lowestError = std::min(m_lowestError, unconstrainedError(channels));
        std::optional<ValueMatch> chosen;
        const auto rank = [](const ValueMatch& match) {
            return std::pair(match.causes.size(), match.causes.contains(CauseId::Scaling));
        };
        for (const auto& channels : maps) {
            // A different channel order has to fit clearly better, or grey images would be given one by chance.
            const double allowedRatio = isPoorFit(m_lowestError) ? kImprovementOfPoorFit : kAsGood;
            if (unconstrainedError(channels) > allowedRatio * m_lowestError + kEqualErrors * m_contrast)
                continue;
            ValueMatch match = matchWith(channels);
            if (chosen && !isWorthAnotherOrder(match, *chosen))
                continue;
            if (!chosen || rank(match) < rank(*chosen))
                chosen = std::move(match);
        }
        return chosen.value_or(ValueMatch{ValueMap::identity(std::ssize(m_b))});
    }

private:
    /// A fit within this factor of the unconstrained fit's error is as good, and wins if it needs fewer causes.
    static constexpr double kAsGood = 1.3;
    /// Some channel order or scaling always improves a poor fit a little, so a cause must divide that error by this.
    static constexpr double kImprovementOfPoorFit = 4;

    /// Whether an error is larger than resampling leaves in block means.
    [[nodiscard]] bool isPoorFit(double error) const {
        constexpr double kPoorShare = 0.03;
        return error > kPoorShare * m_contrast;
    }

    /// Another channel order, or grey, counts only if it leaves next to no error, or far less than the order before it.
    [[nodiscard]] bool isWorthAnotherOrder(const ValueMatch& match, const ValueMatch& before) const {
        const double error = errorOf(match.map);
        return !isPoorFit(error) || kImprovementOfPoorFit * error < errorOf(before.map);
    }

    /// Whether each fit explains much of its channel's std. A gain of zero fits even an unrelated channel up to its
    /// std.
    [[nodiscard]] bool relatesEveryChannel(const std::vector<Index>& channels) {
        constexpr double kUnrelated = 0.5;
        for (Index c = 0; c < std::ssize(channels); ++c)
            if (lineFor(channels[c], c).rms > kUnrelated * m_deviations[c] + m_slack / static_cast<double>(m_b.size()))
                return false;
        return true;
    }

    /// A quick test that avoids any fitting: true if no pair of channels has samples that rise and fall together.
    [[nodiscard]] bool arePlainlyUnrelated() const {
        // Related channels reach 0.6 or more by this measure, under any scaling and heavy noise.
        constexpr double kTogether = 0.4;
        constexpr Index kFewestSteps = 48;
        for (const Column& ofA : std::span(m_a).first(std::min<Index>(std::ssize(m_a), kMostColourChannels))) {
            for (const Column& ofB : std::span(m_b).first(std::min<Index>(std::ssize(m_b), kMostColourChannels))) {
                Index alike = 0;
                Index opposed = 0;
                for (std::size_t at = 1; at < ofA.size(); ++at) {
                    const double product = (ofA[at] - ofA[at - 1]) * (ofB[at] - ofB[at - 1]);
                    alike += product > 0 ? 1 : 0;
                    opposed += product < 0 ? 1 : 0;
                }
                if (alike + opposed < kFewestSteps ||
                    static_cast<double>(std::abs(alike - opposed)) > kTogether * static_cast<double>(alike + opposed))
                    return false;
            }
        }
        return true;
    }

    [[nodiscard]] const Column& columnOfA(Index c) const { return c == kLuma ? m_luma : m_a[c]; }

    /// The candidate channel orders. Ties go to the earlier, so the identity comes first, and then the reversal.
    [[nodiscard]] std::vector<std::vector<Index>> channelMaps() const {
        const Index count = std::ssize(m_b);
        std::vector<std::vector<Index>> maps;
        std::vector<Index> order = countingUp(std::ssize(m_a));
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

    /// The error of this channel order with an unconstrained gain and offset for each channel.
    double unconstrainedError(const std::vector<Index>& channels) {
        double sum = 0;
        for (Index c = 0; c < std::ssize(channels); ++c)
            sum += lineFor(channels[c], c).rms;
        return sum;
    }

    [[nodiscard]] double errorOf(const std::vector<Index>& channels, const std::vector<Affine>& affine,
                                 op::ToneCurve gamma = {}) const {
        double sum = 0;
        for (Index c = 0; c < std::ssize(channels); ++c) {
            Column x = columnOfA(channels[c]);
            for (std::size_t at = 0; gamma != op::ToneCurve{} && at < x.size(); ++at)
                x[at] = op::Gamma{gamma, m_levelsOfA, 0}.map(channels[c], x[at]);
            sum += inlierRmsOf(x, m_b[c], affine[c]);
        }
        return sum;
    }

    [[nodiscard]] double errorOf(const ValueMap& map) const { return errorOf(map.channels, map.affine, map.gamma); }

    /// The gains and offsets that undo A's normalization and then apply the normalization `to`.
    [[nodiscard]] std::vector<Affine> renormalizing(const std::vector<Index>& channels, const Scaling& to) const {
        std::vector<Affine> affine;
        for (Index c = 0; c < std::ssize(channels); ++c) {
            const Scaling from = channels[c] == kLuma ? Scaling{} : m_levelsOfA;
            const Index source = std::max<Index>(channels[c], 0);
            affine.push_back({from.deviationOf(source) / to.deviationOf(c),
                              (from.meanOf(source) - to.meanOf(c)) / to.deviationOf(c)});
        }
        return affine;
    }

    /// Whether the per-channel maps compose to the identity around each cycle of the permutation. They do if the
    /// channels were swapped before normalization, whatever its constants are.
    [[nodiscard]] bool cancelsAroundCycles(const std::vector<Index>& channels,
                                           const std::vector<Affine>& affine) const {
        if (m_a.size() != m_b.size() || !std::ranges::is_permutation(channels, countingUp(std::ssize(m_b))))
            return false;
        for (Index start = 0; start < std::ssize(channels); ++start) {
            Affine round = affine[start];
            for (Index c = channels[start]; c != start; c = channels[c])
                round = {round.gain * affine[c].gain, round(affine[c].offset)};
            if (std::abs(round.gain - 1) > kCancels || std::abs(round.offset) > kCancels * m_contrast)
                return false;
        }
        return true;
    }

    [[nodiscard]] double gammaBetween(const std::vector<Index>& channels, const Scaling& levelsOfB) const {
        // Nearer to black or white than this, levels may have been clipped.
        constexpr double kDarkest = 0.05;
        constexpr double kBrightest = 0.98;
        double product = 0;
        double energy = 0;
        for (Index c = 0; c < std::ssize(channels); ++c) {
            for (std::size_t at = 0; at < m_b[c].size(); ++at) {
                const double from = m_levelsOfA.level(channels[c], m_a[channels[c]][at]) / kWhite;
                const double to = levelsOfB.level(c, m_b[c][at]) / kWhite;
                if (std::min(from, to) > kDarkest && std::max(from, to) < kBrightest) {
                    // Bright values get more weight, since rounding distorts the logarithms of dark ones.
                    product += to * to * std::log(from) * std::log(to);
                    energy += to * to * std::log(from) * std::log(from);
                }
            }
        }
        return energy > 0 ? std::round(product / energy * 1000) / 1000 : 1;
    }

    /// A gamma, with the gains and offsets that then normalize the levels as B's are.
    struct Curve {
        op::ToneCurve gamma;
        std::vector<Affine> affine;
    };

    /// The recipes that B may have. A curve darkens or brightens it, which misleads a guess from its extremes.
    [[nodiscard]] std::vector<Scaling> possibleRecipesOfB(double linearError) const {
        constexpr double kCommon = 0.3;
        std::vector<Scaling> recipes;
        if (m_recipes.b)
            recipes.push_back(*m_recipes.b);
        // Fitting a curve is slow, so only the best channel order gets more than one.
        if (m_recipes.exactB || !isPoorFit(linearError) || linearError > m_lowestError)
            return recipes;
        if (m_recipes.b != m_levelsOfA)
            recipes.push_back(m_levelsOfA);
        for (const Recipe& recipe : allRecipes())
            if (recipe.frequency >= kCommon && std::ranges::count(recipes, recipe.scaling) == 0)
                recipes.push_back(recipe.scaling);
        return recipes;
    }

    [[nodiscard]] std::optional<Curve> findCurve(const std::vector<Index>& channels, double linearError) const {
        if (!m_recipes.a || channels[0] == kLuma)
            return std::nullopt;
        std::optional<Curve> best;
        // Where noise limits both, one gamma that fits as well as six gains and offsets is the simpler cause.
        double lowest = (isPoorFit(linearError) ? kAsGood : kGammaGain) * linearError;
        for (const Scaling& ofB : possibleRecipesOfB(linearError)) {
            const std::vector<Affine> affine = renormalizing(channels, ofB);
            // Noise biases the measured gamma towards 1, and sRGB's curve is not quite a power, so it is tried too.
            for (const op::ToneCurve gamma :
                 {op::ToneCurve{gammaBetween(channels, ofB)}, op::kSrgbToLinear, op::kLinearToSrgb}) {
                const double error = gamma.exponent > kLowestGamma ? errorOf(channels, affine, gamma) : kInfinity;
                if (error < lowest && error < kGammaGain * errorOf(channels, affine)) {
                    lowest = error;
                    best = Curve{gamma, affine};
                }
            }
        }
        return best;
    }

    /// Whether the fitted gains and offsets remove so much of `errorWithout` that they are its cause.
    bool isScaling(const std::vector<Index>& channels, const std::vector<Affine>& fitted, double errorWithout) {
        const double error = errorOf(channels, fitted);
        // Two images of one recipe can differ only in brightness and contrast, which a line fits well. On the recipe's
        // grid, it leaves only the rounding, which is 0.3 levels. Off the grid, B's extremes show only its family.
        constexpr double kRoundingLevels = 0.5;
        const auto& [ofA, ofB, exactA, exactB] = m_recipes;
        const bool shareRecipe = ofA && ofB && (exactB ? ofA == ofB : areAlike(*ofA, *ofB));
        const bool leavesLevels =
            error * m_levelsOfA.deviation[0] > kRoundingLevels * static_cast<double>(channels.size());
        if (shareRecipe && (exactA && exactB ? leavesLevels : isPoorFit(error)))
            return false;
        const double gain = isPoorFit(unconstrainedError(channels)) ? kImprovementOfPoorFit : 2;
        return gain * error < errorWithout && relatesEveryChannel(channels);
    }

    ValueMatch matchWith(const std::vector<Index>& channels) {
        const double bestError = unconstrainedError(channels);
        ValueMatch match{ValueMap::identity(std::ssize(channels)), {}, m_contrast > 0 ? bestError / m_contrast : 1};
        ValueMap& map = match.map;
        if (m_a.size() != m_b.size() || channels[0] == kLuma)
            match.causes.insert(CauseId::Channels);
        if (channels != map.channels && std::ranges::count(channels, channels[0]) == 1 && channels.size() > 1)
            match.causes.insert(CauseId::ChannelOrder);
        map.channels = channels;
        map.levelsOfA = m_levelsOfA;
        const auto fits = [&](const std::vector<Affine>& affine) {
            return errorOf(channels, affine) <= kAsGood * bestError + m_slack;
        };
        const std::vector<Affine> sameRecipe = renormalizing(channels, m_levelsOfA);
        if (fits(map.affine) && errorOf(channels, map.affine) <= errorOf(channels, sameRecipe))
            return match;
        std::vector<Affine> fitted;
        for (Index c = 0; c < std::ssize(channels); ++c)
            fitted.push_back(lineFor(channels[c], c).affine);
        if (fits(sameRecipe) ||
            (match.causes.contains(CauseId::ChannelOrder) && cancelsAroundCycles(channels, fitted))) {
            map.affine = map.unscaled = fits(sameRecipe) ? sameRecipe : fitted;
            return match;
        }
        map.affine = map.unscaled = sameRecipe;
        if (m_recipes.a && m_recipes.b && fits(renormalizing(channels, *m_recipes.b))) {
            fitted = renormalizing(channels, *m_recipes.b);
        } else if (const std::optional<Curve> curve = findCurve(channels, bestError)) {
            map.gamma = curve->gamma;
            map.affine = curve->affine;
            match.causes.insert(CauseId::Gamma);
        }
        if (!map.isCurved() && isScaling(channels, fitted, errorOf(channels, sameRecipe)))
            map.affine = fitted;
        if (!map.scales())
            return match;
        match.causes.insert(CauseId::Scaling);
        // Once the channel swap alone is undone, B should still follow its own recipe.
        const Scaling own = m_recipes.b.value_or(Scaling{});
        const bool isSwappedAndScaled = match.causes == CauseSet{CauseId::ChannelOrder, CauseId::Scaling};
        for (Index c = 0; isSwappedAndScaled && c < std::ssize(channels); ++c)
            map.unscaled[c] = {own.deviationOf(channels[c]) / own.deviationOf(c),
                               (own.meanOf(channels[c]) - own.meanOf(c)) / own.deviationOf(c)};
        return match;
    }

    Recipes m_recipes;
    Scaling m_levelsOfA;
    std::vector<Column> m_a;
    std::vector<Column> m_b;
    Column m_luma;
    std::vector<double> m_deviations; ///< The std of each of B's channels.
    double m_contrast = 0;            ///< The stds summed over B's channels, as the errors are.
    double m_slack = 0;
    double m_lowestError = kInfinity; ///< Of any channel order, with unconstrained gains and offsets.
    std::map<std::pair<Index, Index>, Line> m_lines;
};

} // namespace

ValueMatch matchValues(const ImageView& a, const ImageView& b, const Recipes& recipes, Index block) {
    return Matcher(a, b, recipes, std::clamp<Index>(std::min(b.width(), b.height()) / 4, 1, block)).best();
}

} // namespace ti
