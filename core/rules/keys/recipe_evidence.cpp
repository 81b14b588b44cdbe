#include "core/rules/keys/recipe_evidence.hpp"

#include "core/base/number_text.hpp"
#include "core/meaning/content.hpp"
#include "core/stats/tiling.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

ValueSample sampleOfItem(const Inspection& inspection, Index item) {
    // Enough to show most of a photo's levels.
    constexpr Index kSampledPixels = 512;
    return ValueSample::of(inspection.view.item(item), inspection.statistics.item(item), kSampledPixels);
}

/// The first item that sits on the grid of another listed recipe, and not on this one's.
std::optional<Mismatch> findOtherGrid(const Inspection& inspection, const Recipe& recipe, const Control& control) {
    for (Index item = 0; item < inspection.restorations.itemsSet(); ++item) {
        control.throwIfCancelled();
        const auto& found = inspection.restorations.of(item).values;
        // Brightness jitter also gives an unlisted grid, so such a grid does not prove another recipe.
        if (!found || found->recipe.isCustom() || found->stored == recipe.scaling)
            continue;
        const ValueSample sample = sampleOfItem(inspection, item);
        // With the precision of bfloat16, any values fit some grid within their rounding error.
        const bool tooCoarse =
            infoOf(sample.precision).significandBits < infoOf(DType::Float16).significandBits && !sample.allWhole;
        if (tooCoarse || sample.distinct() < kFewValues || !sitsOnGrid(sample, found->stored) ||
            sitsOnGrid(sample, recipe.scaling))
            continue;
        const std::string where = inspection.view.items() > 1 ? fmt::format("; first in item {}", item) : "";
        return Mismatch{.got = found->recipe.name, .note = "it should be " + recipe.scaling.description() + where};
    }
    return std::nullopt;
}

bool isBeyond(const Scaling& scaling, Index channel, double value) {
    return std::abs(scaling.level(channel, value) - kWhite / 2) > kWhite / 2 + kOvershoot;
}

/// Whether more than a thin tail of an item's values lies outside the recipe's range, ignoring constant regions. Added
/// noise and random erasing leave such a tail.
bool isMuchBeyond(const Inspection& inspection, Index item, const Scaling& scaling) {
    constexpr double kTail = 0.03;
    // In levels from mid-grey. Random erasing samples a standard normal, which exceeds this once in 10^11 values.
    constexpr double kNoiseReach = 480;
    const Content content = Content::of(inspection.view.item(item), inspection.statistics.item(item));
    const ValueSample sample = sampleOfItem(inspection, item);
    Index beyond = 0;
    for (Index c = 0; c < std::ssize(sample.channels); ++c) {
        for (const ValueSample::Value& one : sample.channels[c]) {
            const auto isFill = [&](const std::vector<double>& fill) {
                return fill[c] == static_cast<float>(one.value);
            };
            if (!isBeyond(scaling, c, one.value) || std::ranges::any_of(content.fills, isFill))
                continue;
            if (std::abs(scaling.level(c, one.value) - kWhite / 2) > kNoiseReach)
                return true;
            beyond += one.count;
        }
    }
    return static_cast<double>(beyond) > kTail * static_cast<double>(sample.pixels * std::ssize(sample.channels));
}

/// The channel and value of a min or max that is too far outside the recipe's range to come from a filter or noise.
std::optional<std::pair<Index, double>> findImpossibleIn(const Inspection& inspection, Index item,
                                                         const Scaling& scaling) {
    const std::span<const Moments> whole = inspection.statistics.item(item);
    // Alpha has no constants of its own.
    for (Index c = 0; c < std::min<Index>(std::ssize(whole), 3); ++c)
        for (const double extreme : {whole[c].min, whole[c].max})
            if (whole[c].count > 0 && isBeyond(scaling, c, extreme))
                return isMuchBeyond(inspection, item, scaling) ? std::optional(std::pair(c, extreme)) : std::nullopt;
    return std::nullopt;
}

std::optional<Mismatch> findImpossibleValue(CheckedTensor& subject, const Scaling& scaling) {
    const Inspection& inspection = subject.inspection();
    for (Index item = 0; item < inspection.statistics.itemsKept(); ++item) {
        subject.control().throwIfCancelled();
        const auto found = findImpossibleIn(inspection, item, scaling);
        if (!found)
            continue;
        const Index channel = found->first;
        const auto isExtreme = [&](double value) { return value == found->second; };
        const std::optional<Shape> index = findFirst(subject.real(), 0, isExtreme, subject.control());
        return Mismatch{.got = numberText(found->second, 4) + (index ? " at " + indexText(*index) : ""),
                        .note = fmt::format("the recipe gives {} to {} in that channel",
                                            numberText(scaling.value(channel, 0), 4),
                                            numberText(scaling.value(channel, kWhite), 4)),
                        .index = index};
    }
    return std::nullopt;
}

/// One item with many values on the recipe's grid shows the recipe, whatever was done to the others afterwards.
bool showsGrid(const Inspection& inspection, const Scaling& scaling) {
    constexpr Index kMostTried = 8;
    for (Index item = 0; item < std::min(inspection.statistics.itemsKept(), kMostTried); ++item)
        if (const ValueSample sample = sampleOfItem(inspection, item);
            sample.distinct() >= kFewValues && sample.precision == DType::Float32 && sitsOnGrid(sample, scaling))
            return true;
    return false;
}

Bounds boundsOf(const Inspection& inspection) {
    if (inspection.bounds)
        return *inspection.bounds;
    return Bounds::of(inspection.view, inspection.statistics, countingUp(inspection.statistics.itemsKept()),
                      sampleOfItem(inspection, 0).precision);
}

Bounds pooledBounds(std::span<CheckedTensor* const> subjects) {
    // The same number of images as is sampled from a batch.
    constexpr Index kMostPooled = 32;
    Bounds all = boundsOf(subjects.front()->inspection());
    for (CheckedTensor* subject : subjects.first(std::min(std::ssize(subjects), kMostPooled)).subspan(1)) {
        const Bounds more = boundsOf(subject->inspection());
        if (more.channels.size() > all.channels.size()) {
            all = more;
        } else if (more.channels.size() == all.channels.size()) {
            for (std::size_t c = 0; c < all.channels.size(); ++c)
                all.channels[c].merge(more.channels[c]);
            all.images += more.images;
            all.hasNoise = all.hasNoise || more.hasNoise;
        }
    }
    return all;
}

RecipeEvidence checkBounds(const Bounds& bounds, const Recipe& recipe) {
    if (bounds.widest() == 0)
        return {.doubt = "the values are constant, or all noise"};
    const std::optional<AlternativeRecipe> rival = findAlternativeRecipe(bounds, recipe);
    if (!rival)
        return {};
    const std::string other = rival->hypothesis.recipe.name + (rival->hypothesis.isHealthy() ? "" : " applied wrongly");
    if (!rival->evident)
        return {.doubt =
                    fmt::format("the values do not map back to 8-bit pixels, and their range suits {} too", other)};
    const Moments values = pooled(bounds.channels);
    return {Mismatch{.got = other,
                     .note = fmt::format("the values span {} to {}, but the recipe gives {} to {}",
                                         numberText(values.min, 3), numberText(values.max, 3),
                                         numberText(recipe.scaling.value(0, 0), 3),
                                         numberText(recipe.scaling.value(2, kWhite), 3))}};
}

} // namespace

void RecipeEvidence::recordFor(CheckedTensor& subject, const std::string& expected) const {
    if (!doubt.empty())
        return subject.skip(expected, doubt);
    Mismatch result = disproof.value_or(Mismatch{.got = "values that it can give"});
    result.expected = expected;
    subject.setTrust(Aspect::Recipe, subject.judge(!disproof, result));
}

std::optional<Mismatch> findFaultInValues(const Inspection& inspection) {
    const Finding* fault = inspection.faultInValues();
    if (fault == nullptr)
        return std::nullopt;
    return Mismatch{.got = std::string(nameOf(fault->id)),
                    .note = fault->title + fault->where(inspection.view.items())};
}

std::optional<Recipe> sureListedRecipeOf(const Inspection& inspection) {
    constexpr double kSureOfRecipe = 0.9;
    const std::optional<RecipeFit>& fit = inspection.recipe();
    if (!fit || !fit->hypothesis.isHealthy() || fit->recipe().isCustom() || fit->confidence < kSureOfRecipe)
        return std::nullopt;
    return fit->recipe();
}

std::optional<RecipeEvidence> checkEachItem(CheckedTensor& subject, const Recipe& recipe) {
    const Inspection& inspection = subject.inspection();
    if (inspection.statistics.all.count == 0)
        return RecipeEvidence{.doubt = "it has no values"};
    if (std::optional<Mismatch> fault = findFaultInValues(inspection))
        return RecipeEvidence{fault};
    if (std::optional<Mismatch> other = findOtherGrid(inspection, recipe, subject.control()))
        return RecipeEvidence{other};
    if (const Finding* mixed = inspection.find(FindingId::MixedRecipes))
        return RecipeEvidence{Mismatch{.got = std::string(nameOf(mixed->id)),
                                       .note = mixed->title + mixed->where(inspection.view.items())}};
    if (std::optional<Mismatch> impossible = findImpossibleValue(subject, recipe.scaling))
        return RecipeEvidence{impossible};
    return std::nullopt;
}

RecipeEvidence checkPooled(std::span<CheckedTensor* const> subjects, const Recipe& recipe) {
    const bool shown = std::ranges::any_of(
        subjects, [&](CheckedTensor* subject) { return showsGrid(subject->inspection(), recipe.scaling); });
    return shown ? RecipeEvidence{} : checkBounds(pooledBounds(subjects), recipe);
}

} // namespace ti
