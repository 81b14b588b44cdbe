#include "core/compare/search/line_fit.hpp"
#include "core/trace/step_checks/step_check.hpp"

#include <map>

namespace ti {
namespace {

/// The share of a channel's values that wrapped around 256. Nothing unless the unwrapped mapping is linear.
std::optional<double> shareWrapped(const std::vector<ValuePair>& pairs, bool keepsDType) {
    constexpr double kTurn = 256;
    // Rounding alone leaves an error of under one level.
    constexpr double kMostLeft = 1.5;
    Column before;
    Column unwrapped;
    std::map<double, Index> inTurn;
    for (const ValuePair& pair : pairs) {
        const double turns = unwrapped.empty() ? 0 : std::round((unwrapped.back() - pair.after) / kTurn);
        before.push_back(pair.before);
        unwrapped.push_back(pair.after + turns * kTurn);
        ++inTurn[turns];
    }
    const Affine line = fitLine(before, unwrapped).affine;
    for (std::size_t at = 0; at < before.size(); ++at)
        if (!(std::abs(line(before[at]) - unwrapped[at]) <= kMostLeft))
            return std::nullopt;
    // Values that span only a few integers were truncated, which is another finding. And a threshold's jump from 0 to
    // 255 would look like a step of -1 that wraps.
    if (std::abs(line.gain) * (before.back() - before.front()) <= kFewestLevels)
        return 0;
    // Without arithmetic nothing overflows. White that is painted black would look like 256.
    const auto staysAsItIs = [&](double value) { return std::abs(std::remainder(line(value) - value, kTurn)) < 0.5; };
    if (keepsDType && std::abs(line.gain - 1) < 0.5 && staysAsItIs(before.front()) && staysAsItIs(before.back()))
        return 0;
    const Index most = std::ranges::max_element(inTurn, {}, [](const auto& turn) { return turn.second; })->second;
    return 1 - static_cast<double>(most) / static_cast<double>(pairs.size());
}

std::string fixForOverflow(const Step& before, const Step& after) {
    if (after.dtype == DType::Int8)
        return "Subtract 128 in a wider type before the cast to int8.";
    if (before.dtype == DType::UInt8)
        return "Do the arithmetic in floats, and clip to 0..255 before going back to uint8.";
    if (before.provenance.scaling && recipeWith(*before.provenance.scaling).subtractsMean())
        return "Undo the standardizing before going back to pixels: multiply by the std, and add the mean.";
    return "Scale and clip the values to 0..255 before the cast to uint8.";
}

std::optional<Finding> findOverflow(const Step& before, const Step& after) {
    if (after.dtype != DType::UInt8 && after.dtype != DType::Int8)
        return std::nullopt;
    std::vector<double> shares;
    for (const std::vector<ValuePair>& pairs : valuePairsOf(before, after)) {
        const std::optional<double> share = shareWrapped(pairs, before.dtype == after.dtype);
        if (!share)
            return std::nullopt;
        shares.push_back(*share);
    }
    const auto wrapped = std::ranges::count_if(shares, [](double share) { return share > 0; });
    // Hue is an angle, and is meant to wrap.
    const bool mayBeHue =
        wrapped == 1 && shares.size() == 3 && shares[0] > 0 && before.provenance.order == ChannelOrder::Unknown;
    if (wrapped == 0 || mayBeHue)
        return std::nullopt;
    const double share = std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(shares.size());
    return Finding{
        .id = FindingId::WrappedValues,
        .basis = FindingBasis::Fact,
        .title = "the values overflow 8 bits",
        .evidence = {"{dtype} wraps around, so at least {wrapped} of the values jump between dark and bright.",
                     {Fact::word("dtype", nameOf(after.dtype)), Fact::share("wrapped", share)}},
        .fix = {fixForOverflow(before, after)}};
}

} // namespace

const StepChecks stepChecks::kWrappedValues{.change = findOverflow};

} // namespace ti
