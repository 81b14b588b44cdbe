#include "core/trace/step_checks/step_check.hpp"

#include <fmt/core.h>

#include <set>

namespace ti {
namespace {

/// The share of a channel's values that a clamp has collapsed: distinct lowest or highest values that became equal.
/// Padding, erasing and masking do not count, since they replace values from anywhere in the range.
double shareCollapsed(const std::vector<ValuePair>& pairs, const Moments& before) {
    // Rounding to 8 bits also makes near values equal, so the collapsed values must span more than this.
    const double rounding = 2 * (before.max - before.min) / kWhite;
    const auto fromOneEnd = [&](const auto& first, const auto& last) {
        const auto end = std::find_if(first, last, [&](const ValuePair& pair) { return pair.after != first->after; });
        const double limit = std::prev(end)->before;
        if (std::abs(limit - first->before) <= rounding)
            return std::ptrdiff_t{0};
        return std::count_if(first, end, [&](const ValuePair& pair) { return pair.before != first->before; });
    };
    const auto collapsed = fromOneEnd(pairs.begin(), pairs.end()) + fromOneEnd(pairs.rbegin(), pairs.rend());
    return std::min(static_cast<double>(collapsed) / static_cast<double>(pairs.size()), 1.0);
}

double shareOutside(const std::vector<ValuePair>& pairs, double low, double high) {
    const auto isOutside = [&](const ValuePair& pair) { return pair.before < low || pair.before > high; };
    return static_cast<double>(std::ranges::count_if(pairs, isOutside)) / static_cast<double>(pairs.size());
}

/// An intended threshold leaves two values. Only the source code distinguishes it from clamping 0..255 to 0..1.
bool leavesShades(const std::vector<ValuePair>& pairs) {
    std::set<double> values;
    return std::ranges::any_of(pairs,
                               [&](const ValuePair& pair) { return values.insert(pair.after), values.size() > 2; });
}

template <class Share>
double meanOverChannels(const std::vector<std::vector<ValuePair>>& channels, const Share& shareOf) {
    double sum = 0;
    for (const std::vector<ValuePair>& pairs : channels)
        sum += shareOf(pairs);
    return sum / static_cast<double>(channels.size());
}

/// A colour augmentation assumes that floats are in 0..1, and clamps any that are not.
std::optional<Finding> findClampByAugmentation(const Step& before, const Step& after,
                                               const std::vector<std::vector<ValuePair>>& channels) {
    // A sharp resize overshoots in a few percent of the values.
    constexpr double kBeyondOvershoot = 0.1;
    const Moments& was = before.inspection->statistics.all;
    const Moments& is = after.inspection->statistics.all;
    const double outside = meanOverChannels(channels, [](const auto& pairs) { return shareOutside(pairs, 0, 1); });
    if (!isFloat(before.dtype) || !isFloat(after.dtype) || is.min < 0 || is.max > 1 || outside < kBeyondOvershoot)
        return std::nullopt;
    const std::string name = after.name == after.variable ? "this line" : after.name;
    return Finding{
        .id = FindingId::Clipped,
        .basis = FindingBasis::Fact,
        .title = "the values are clamped to 0..1",
        .evidence = {"it is given values from {min} to {max}, and cuts off the {lost} of them that lie outside 0..1.",
                     {Fact::number("min", was.min, 3), Fact::number("max", was.max, 3), Fact::share("lost", outside)}},
        .fix = {was.min < 0 ? fmt::format("Put {} before the step that standardizes.", name)
                            : fmt::format("Divide by 255 before {}, or give it uint8.", name)}};
}

std::optional<Finding> findClamp(const Step& before, const Step& after) {
    constexpr double kThird = 1.0 / 3;
    const auto channels = valuePairsOf(before, after);
    if (channels.empty() || !before.inspection->meaning.isAmong(kPhotographs))
        return std::nullopt;
    if (after.isAugmentation)
        return findClampByAugmentation(before, after, channels);
    // One plane in units of its own is a scan or a map, which is windowed on purpose.
    const auto& fit = before.inspection->recipe();
    if (channels.size() == 1 && (!fit || fit->recipe().isCustom()))
        return std::nullopt;
    const Moments& was = before.inspection->statistics.all;
    const double lost = meanOverChannels(channels, [&](const std::vector<ValuePair>& pairs) {
        // A channel that is left with one value was replaced, as the hue of a grey photo is.
        const bool isReplaced =
            std::ranges::all_of(pairs, [&](const ValuePair& one) { return one.after == pairs[0].after; });
        return isReplaced && !after.clamps() ? 0 : shareCollapsed(pairs, was);
    });
    if (lost < kThird || !(after.clamps() || std::ranges::any_of(channels, leavesShades)))
        return std::nullopt;
    const Moments& is = after.inspection->statistics.all;
    // A clamp in the values' own units may be an intended, strong change of contrast.
    const bool inOtherUnits =
        was.min < is.min - (is.max - is.min) * kThird || was.max > is.max + (is.max - is.min) * kThird;
    return Finding{
        .id = FindingId::Clipped,
        .basis = inOtherUnits ? FindingBasis::Fact : FindingBasis::Inferred,
        .title = "many values are clamped away",
        .evidence = {"they ran from {min} to {max}, and now {lost} of them are cut off at {low} or {high}.",
                     {Fact::number("min", was.min, 3), Fact::number("max", was.max, 3), Fact::share("lost", lost),
                      Fact::number("low", is.min, 3), Fact::number("high", is.max, 3)}},
        .fix = {"Clamp in the units that the values have at this point: to 0..255 before dividing, or to "
                "0..1 before standardizing."}};
}

} // namespace

const StepChecks stepChecks::kClipped{.change = findClamp, .coversAugmentations = true};

} // namespace ti
