#include "core/base/text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/repair_of_b.hpp"
#include "core/ops/values/quantize.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// A rounding that one side has been through. It may be either, so both get it.
struct Rounding {
    static constexpr Stage kStage = Stage::Rounding;

    op::Quantize quantize;

    void addTo(Alignment& alignment, const Chain& chain) const {
        if (chain.drops(CauseId::Precision))
            return;
        alignment.ofA.add(quantize);
        alignment.ofB.add(quantize);
    }
};

Account narratePrecision(const Comparison& comparison) {
    const op::Quantize& rounding = comparison.chain.find<Rounding>()->quantize;
    const std::string how = fmt::format("{} to {}", rounding.truncated ? "truncated" : "rounded",
                                        isFloat(rounding.dtype) ? nameOf(rounding.dtype) : "8 bits");
    return {.phrase = how,
            .title = capitalized(how),
            .message = fmt::format("The two agree once both are {}.", how),
            .fix = Action::advice("Keep both in float32 until the model's input, if the rounding matters.",
                                  "Rounding this small rarely changes a prediction.")};
}

DType precisionOf(const ImageView& item) {
    // A float32 image shows within a few values that it fits no narrower type.
    constexpr Index kSampledPixels = 256;
    return ValueSample::of(item, scan(item).channels, kSampledPixels).precision;
}

std::vector<op::Quantize> possibleRoundings(const Attempt& attempt) {
    const DType narrowest = std::ranges::min({precisionOf(attempt.a), precisionOf(asRead(attempt.chain, attempt.b))},
                                             {}, [](DType dtype) { return infoOf(dtype).significandBits; });
    std::vector<op::Quantize> roundings;
    if (narrowest != DType::Float32)
        roundings.push_back({narrowest});
    if (const Recipes& recipes = attempt.recipes; recipes.b && recipes.exactB != recipes.exactA)
        for (const bool truncated : {false, true})
            roundings.push_back({.dtype = DType::UInt8, .levels = *recipes.b, .truncated = truncated, .axis = 0});
    return roundings;
}

/// One step of the rounding, with a little to spare for the arithmetic around it.
Tolerance oneStepOf(const op::Quantize& rounding, const Attempt& attempt) {
    constexpr double kFloatSpare = 0.01;
    constexpr double kLevelSpare = 0.05;
    if (isFloat(rounding.dtype))
        return {attempt.allowed.absolute + kFloatSpare * attempt.level,
                (1 + kFloatSpare) * spacingAt(rounding.dtype, 1)};
    return {(1 + kLevelSpare) * attempt.level, attempt.allowed.relative};
}

/// Any faint noise vanishes when both sides are rounded. A rounding's own error fills its step, and stays within it.
bool isErrorOf(const op::Quantize& rounding, const Errors& errors, double level) {
    constexpr double kSpare = 0.05;
    // The mean is a quarter of a level, less what flat areas leave exact.
    constexpr double kLeastMean = 0.11;
    return isFloat(rounding.dtype) || (errors.largest() <= ((rounding.truncated ? 1 : 0.5) + kSpare) * level &&
                                       errors.mean() >= kLeastMean * level);
}

std::optional<Trial> completeWithPrecision(const Attempt& attempt) {
    // A value next to a tie may round the other way, by one whole step, if the arithmetic before it differed.
    constexpr double kMostTies = 0.02;
    const std::vector<op::Quantize> roundings = possibleRoundings(attempt);
    const Errors unrounded = roundings.empty() ? Errors{} : attempt.errorsOf(attempt.chain, attempt.allowed).all;
    for (const op::Quantize& rounding : roundings) {
        if (!isErrorOf(rounding, unrounded, attempt.level))
            continue;
        Chain rounded = attempt.chain;
        rounded.set(Rounding{rounding});
        rounded.causes.insert(CauseId::Precision);
        const Metrics left = attempt.errorsOf(rounded, attempt.allowed);
        if (left.withinTolerance())
            return Trial{rounded, Residual::None, attempt.allowed};
        if (left.all.shareOutside() >= kMostTies)
            continue;
        if (std::optional<Trial> trial = attempt.verified(rounded, oneStepOf(rounding, attempt)))
            return trial;
    }
    return std::nullopt;
}

} // namespace

const CauseMethods causes::kPrecision{narratePrecision, completeWithPrecision};

} // namespace ti
