#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/causes/value_fix.hpp"
#include "core/meaning/recipes/recipe_words.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// The gain and offset of each colour channel, as they are printed.
struct GainsAndOffsets {
    std::vector<double> gains;
    std::vector<double> offsets;

    explicit GainsAndOffsets(std::span<const Affine> lines) {
        // An offset this small relative to its gain is only float32 rounding.
        constexpr double kNoOffset = 1e-6;
        for (const Affine& line : lines.first(std::min<std::size_t>(lines.size(), kMostColourChannels))) {
            gains.push_back(line.gain);
            offsets.push_back(std::abs(line.offset) < kNoOffset * std::abs(line.gain) ? 0 : line.offset);
        }
    }

    [[nodiscard]] bool arePureFactor(double factor) const {
        // Close enough to tell 255 from 256.
        constexpr double kSameFactor = 1e-3;
        return std::ranges::all_of(gains, [&](double gain) { return std::abs(gain / factor - 1) < kSameFactor; }) &&
               std::ranges::all_of(offsets, [&](double offset) { return std::abs(offset) < kSameFactor * factor; });
    }
};

/// B's recipe. Unless B's values lie exactly on an 8-bit grid, its own diagnosis is only a guess, so the recipe is
/// derived from A's recipe and the verified gains and offsets.
const Recipe* recipeOfB(const Comparison& comparison) {
    const Recipe* ofA = listedRecipeOf(*comparison.a);
    const ValueMap& values = *comparison.chain.find<ValueMap>();
    const auto& own = comparison.b->recipe();
    if (own && own->exact)
        return listedRecipeOf(*comparison.b);
    if (ofA == nullptr || values.isGrey() || values.channels.size() > 3)
        return nullptr;
    return recipeAfter(ofA->scaling, values.channels, values.affine);
}

bool areDifferentRecipes(const Recipe* ofA, const Recipe* ofB) {
    return ofA != nullptr && ofB != nullptr && ofA->name != ofB->name;
}

std::string phraseFor(const Comparison& comparison, const GainsAndOffsets& lines) {
    const Recipe* ofA = listedRecipeOf(*comparison.a);
    const Recipe* ofB = recipeOfB(comparison);
    if (lines.arePureFactor(kWhite))
        return "not divided by 255";
    // With per-channel constants, only B's own diagnosis shows a missing division; the gain and offset do not.
    if (const auto& fit = comparison.b->recipe(); fit && ofA != nullptr && fit->recipe().name == ofA->name) {
        switch (fit->hypothesis.fault) {
        case ValueFault::NotScaled: return "not divided by 255";
        case ValueFault::ScaledBefore:
        case ValueFault::ScaledAfter: return "divided by 255 once more";
        case ValueFault::StandardizedTwice: return "standardized once more";
        case ValueFault::StdInverted: return "multiplied by std instead of divided";
        case ValueFault::ScaledUp: return "multiplied by 255";
        case ValueFault::ConstantsSwapped: return "standardized with mean and std swapped";
        case ValueFault::ScalarMean: return "given its mean in one channel only";
        case ValueFault::MixedUnits:
        case ValueFault::None: break;
        }
    }
    const bool fromPixels = ofA != nullptr && ofA->isPixels();
    if (lines.arePureFactor(1 / kWhite))
        return fromPixels ? "divided by 255" : "divided by 255 once more";
    if (areDifferentRecipes(ofA, ofB))
        return fmt::format("prepared with {}{}", recipePhrase(*ofB),
                           fromPixels ? "" : " instead of " + recipePhrase(*ofA));
    return "scaled differently";
}

CauseDescription describeScaling(const Comparison& comparison) {
    const ValueMap& values = *comparison.chain.find<ValueMap>();
    const GainsAndOffsets lines(values.affine);
    const Recipe* ofA = listedRecipeOf(*comparison.a);
    const Recipe* ofB = recipeOfB(comparison);
    std::string message = fmt::format("B = A * {} + {}.", numbersText(lines.gains, 5), numbersText(lines.offsets, 5));
    if (areDifferentRecipes(ofA, ofB))
        message = fmt::format("A follows {} and B follows {}: {}", recipePhrase(*ofA), recipePhrase(*ofB), message);
    std::string advice = "Use A's scale and offset in B's pipeline.";
    if (ofA != nullptr)
        advice = fmt::format("Scale B as A is scaled, with {} ({}).", recipePhrase(*ofA),
                             comparison.a->recipe()->stored().description(comparison.a->view.channels()));
    const std::string phrase = phraseFor(comparison, lines);
    return {.phrase = phrase,
            .title = capitalized(phrase),
            .message = message,
            .fix = {advice, undoingValues(comparison, values.affine)}};
}

} // namespace

const CauseMethods causes::kScaling{describeScaling};

} // namespace ti
