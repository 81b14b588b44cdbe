#include "core/compare/causes/value_fix.hpp"

#include "core/ops/arrangements.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/normalize.hpp"

namespace ti {
namespace {

/// Whether all channels have the same gain and offset. Each is fitted separately, so they differ by float32 rounding.
bool areSameForAllChannels(const std::vector<Affine>& lines) {
    constexpr double kRounding = 1e-6;
    const Affine& first = lines.front();
    return std::ranges::all_of(lines, [&](const Affine& line) {
        return std::abs(line.gain - first.gain) <= kRounding * std::abs(first.gain) &&
               std::abs(line.offset - first.offset) <= kRounding * (std::abs(first.gain) + std::abs(first.offset));
    });
}

/// The listed recipes of A and of B, if the fitted lines lead from the one to the other.
std::optional<std::pair<Scaling, Scaling>> listedRecipesBehind(const Comparison& comparison,
                                                               const std::vector<Affine>& lines) {
    const Recipe* ofA = listedRecipeOf(*comparison.a);
    const ValueMap& values = *comparison.chain.find<ValueMap>();
    if (ofA == nullptr || values.isGrey() || lines.size() != 3 || comparison.a->view.channels() != 3)
        return std::nullopt;
    const Recipe* ofB = recipeAfter(ofA->scaling, values.channels, lines);
    return ofB != nullptr ? std::optional(std::pair(ofA->scaling, ofB->scaling)) : std::nullopt;
}

} // namespace

const Recipe* listedRecipeOf(const Inspection& side) {
    constexpr double kSure = 0.8;
    const auto& fit = side.recipe();
    if (!fit || !fit->hypothesis.isHealthy() || fit->recipe().isCustom())
        return nullptr;
    return fit->exact || fit->confidence > kSure ? &fit->recipe() : nullptr;
}

const Recipe* recipeAfter(const Scaling& ofA, const std::vector<Index>& channels, const std::vector<Affine>& lines) {
    std::vector<Affine> fromLevels;
    for (std::size_t c = 0; c < channels.size(); ++c)
        fromLevels.push_back({lines[c].gain / ofA.deviationOf(channels[c]), lines[c](ofA.value(channels[c], 0))});
    return recipeNear(ValueMap::asRecipe(fromLevels));
}

Op restoringChannelOrder(const Comparison& comparison) {
    return reorderingChannels(comparison.b->form(), op::placesIn(comparison.chain.find<ValueMap>()->channels));
}

Pipeline undoingValues(const Comparison& comparison, const std::vector<Affine>& fitted) {
    const int axis = comparison.b->axes().channelFromEnd();
    const bool reorders =
        comparison.chain.causes.contains(CauseId::ChannelOrder) && !comparison.isRewrittenBy(CauseId::ChannelOrder);
    Pipeline reordering = reorders ? Pipeline{restoringChannelOrder(comparison)} : Pipeline{};
    Pipeline pipeline;
    if (std::ranges::all_of(fitted, [](const Affine& line) { return line == Affine{}; }))
        return reordering;
    if (const auto recipes = listedRecipesBehind(comparison, fitted)) {
        // People know the constants in 0..1 units, unless one side holds 0..255 pixels.
        const double unit = std::min(recipes->first.deviation[0], recipes->second.deviation[0]) > 1 ? kWhite : 1;
        const Scaling ofA = recipes->first.inUnitsOf(unit);
        const Scaling ofB = recipes->second.inUnitsOf(unit);
        if (ofB != Scaling{})
            pipeline.add(op::Denormalize{ofB, axis});
        pipeline.add(reordering);
        return ofA != Scaling{} ? pipeline.add(op::Normalize{ofA, axis}) : pipeline;
    }
    std::vector<Affine> lines = areSameForAllChannels(fitted) ? std::vector{fitted[0]} : fitted;
    // An offset under float32's rounding of B's values is only the error of the fit.
    const double rounding = spacingAt(DType::Float32, comparison.b->statistics.all.mean) / 8;
    for (Affine& line : lines)
        line.offset = std::abs(line.offset) < rounding ? 0 : line.offset;
    if (lines.size() != 3 && lines.size() != 1)
        pipeline.add(op::Rescale{lines, axis}.inverse().value());
    else
        pipeline.add(op::Denormalize{ValueMap::asRecipe(lines), axis});
    pipeline.add(reordering);
    return pipeline;
}

} // namespace ti
