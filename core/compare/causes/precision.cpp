#include "core/base/strings.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/repair_of_b.hpp"
#include "core/ops/values/quantize.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// A rounding that either A or B has been through. It is applied to both, since it is not known which.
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

CauseDescription describePrecision(const Comparison& comparison) {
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
    // A few pixels are enough to show that a float32 image fits no narrower dtype.
    constexpr Index kSampledPixels = 256;
    return ValueSample::of(item, scan(item).channels, kSampledPixels).precision;
}

std::vector<op::Quantize> possibleRoundings(const Attempt& attempt) {
    const DType narrowest =
        std::ranges::min({precisionOf(attempt.a), precisionOf(afterRepair(attempt.chain, attempt.b))}, {},
                         [](DType dtype) { return infoOf(dtype).significandBits; });
    std::vector<op::Quantize> roundings;
    if (narrowest != DType::Float32)
        roundings.push_back({narrowest});
    if (const Recipes& recipes = attempt.recipes; recipes.b && recipes.exactB != recipes.exactA)
        for (const bool truncated : {false, true})
            roundings.push_back({.dtype = DType::UInt8, .levels = *recipes.b, .truncated = truncated, .axis = 0});
    return roundings;
}

/// A tolerance of one quantization step, plus a small margin for the arithmetic around the rounding.
Tolerance oneStepOf(const op::Quantize& rounding, const Attempt& attempt) {
    constexpr double kFloatSpare = 0.01;
    constexpr double kLevelSpare = 0.05;
    if (isFloat(rounding.dtype))
        return {attempt.allowed.absolute + kFloatSpare * attempt.level,
                (1 + kFloatSpare) * spacingAt(rounding.dtype, 1)};
    return {(1 + kLevelSpare) * attempt.level, attempt.allowed.relative};
}

/// Whether the errors look like this rounding's, which spread over one step and stay within it. The test is needed
/// because any faint noise vanishes when both tensors are rounded.
bool looksLikeRounding(const op::Quantize& rounding, const Errors& errors, double level) {
    constexpr double kSpare = 0.05;
    // Rounding gives a mean error of a quarter of a level, or less if flat areas are left exact.
    constexpr double kLeastMean = 0.11;
    if (isFloat(rounding.dtype))
        return true;
    const double largestError = rounding.truncated ? 1 : 0.5;
    return errors.largest() <= (largestError + kSpare) * level && errors.mean() >= kLeastMean * level;
}

std::optional<Trial> completeWithPrecision(const Attempt& attempt) {
    // A value next to a tie may round the other way, by one whole step, if the arithmetic before it differed.
    constexpr double kMostTies = 0.02;
    const std::vector<op::Quantize> roundings = possibleRoundings(attempt);
    const Errors unrounded = roundings.empty() ? Errors{} : attempt.errorsOf(attempt.chain, attempt.allowed).all;
    for (const op::Quantize& rounding : roundings) {
        if (!looksLikeRounding(rounding, unrounded, attempt.level))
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

const CauseMethods causes::kPrecision{describePrecision, completeWithPrecision};

} // namespace ti
