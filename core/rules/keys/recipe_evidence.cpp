#include "core/rules/keys/recipe_evidence.hpp"

#include "core/base/text.hpp"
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
std::optional<Mismatch> findOtherGrid(const Inspection& inspection, const Recipe& recipe) {
    for (Index item = 0; item < inspection.restorations.itemsSet(); ++item) {
        const auto& found = inspection.restorations.of(item).values;
        // An unlisted grid is what brightness jitter leaves, so it proves no other recipe.
        if (!found || found->recipe.isCustom() || found->stored == recipe.scaling)
            continue;
        const ValueSample sample = sampleOfItem(inspection, item);
        if (sample.distinct() < kFewValues || !sitsOnGrid(sample, found->stored) || sitsOnGrid(sample, recipe.scaling))
            continue;
        const std::string where = inspection.view.items() > 1 ? fmt::format("; first in item {}", item) : "";
        return Mismatch{.got = found->recipe.name, .note = "it should be " + recipe.scaling.description() + where};
    }
    return std::nullopt;
}

bool isBeyond(const Scaling& scaling, Index channel, double value) {
    return std::abs(scaling.level(channel, value) - kWhite / 2) > kWhite / 2 + kOvershoot;
}

/// An extreme of the item that lies further outside the recipe's range than any filter overshoots, with its channel.
std::optional<std::pair<Index, double>> findImpossibleIn(const Inspection& inspection, Index item,
                                                         const Scaling& scaling) {
    // Erasing draws from a standard normal, which passes this once in 10^11 values.
    constexpr double kNoiseReach = 7;
    const std::span<const Moments> whole = inspection.statistics.item(item);
    std::optional<Content> content;
    // Alpha has no constants of its own.
    for (Index c = 0; c < std::min<Index>(std::ssize(whole), 3); ++c) {
        for (const double extreme : {whole[c].min, whole[c].max}) {
            if (whole[c].count == 0 || !isBeyond(scaling, c, extreme))
                continue;
            if (!content)
                content = Content::of(inspection.view.item(item), whole);
            const Moments& own = content->moments[c];
            const bool filled = std::ranges::any_of(content->fills, [&](const auto& fill) {
                return static_cast<float>(extreme) == static_cast<float>(fill[c]);
            });
            const bool erased = content->hasNoise && std::abs(extreme) < kNoiseReach;
            if ((!filled && !erased) || isBeyond(scaling, c, own.min) || isBeyond(scaling, c, own.max))
                return std::pair(c, extreme);
        }
    }
    return std::nullopt;
}

std::optional<Mismatch> findImpossibleValue(Subject& subject, const Scaling& scaling) {
    const Inspection& inspection = subject.inspection();
    for (Index item = 0; item < inspection.statistics.itemsKept(); ++item) {
        const auto found = findImpossibleIn(inspection, item, scaling);
        if (!found)
            continue;
        const Index channel = found->first;
        const auto isExtreme = [&](double value) { return value == found->second; };
        const std::optional<Shape> index = findFirst(subject.real(), 0, isExtreme, subject.control());
        return Mismatch{.got = numberText(found->second, 4) + (index ? " at " + indexText(*index) : ""),
                        .note =
                            fmt::format("it gives {} to {} in that channel", numberText(scaling.value(channel, 0), 4),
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

RecipeEvidence weighBounds(const Inspection& inspection, const Recipe& recipe) {
    const Bounds bounds =
        Bounds::of(inspection.view, inspection.statistics, countingUp(inspection.statistics.itemsKept()),
                   sampleOfItem(inspection, 0).precision);
    if (bounds.widest() == 0)
        return {.doubt = "the values do not vary"};
    const std::optional<Rival> rival = findRival(bounds, recipe);
    if (!rival)
        return {};
    const std::string other = rival->hypothesis.recipe.name + (rival->hypothesis.isHealthy() ? "" : " applied wrongly");
    if (!rival->evident)
        return {.doubt = fmt::format("the values are on no grid, and their range suits {} too", other)};
    const Moments values = pooled(bounds.channels);
    return {Mismatch{.got = other,
                     .note = fmt::format("the values span {} to {}, where it gives {} to {}", numberText(values.min, 3),
                                         numberText(values.max, 3), numberText(recipe.scaling.value(0, 0), 3),
                                         numberText(recipe.scaling.value(2, kWhite), 3))}};
}

} // namespace

RecipeEvidence weighRecipe(Subject& subject, const Recipe& recipe) {
    const Inspection& inspection = subject.inspection();
    if (inspection.statistics.all.count == 0)
        return {.doubt = "it has no values"};
    if (const Finding* harm = inspection.harmTo({Harm::Bytes, Harm::Values}); harm != nullptr && harm->isFault())
        return {Mismatch{.got = std::string(nameOf(harm->id)), .note = harm->title}};
    if (std::optional<Mismatch> other = findOtherGrid(inspection, recipe))
        return {other};
    if (std::optional<Mismatch> impossible = findImpossibleValue(subject, recipe.scaling))
        return {impossible};
    return showsGrid(inspection, recipe.scaling) ? RecipeEvidence{} : weighBounds(inspection, recipe);
}

} // namespace ti
