#include "core/diagnose/advice/plan.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/meaning/recipes/family.hpp"
#include "core/meaning/recipes/recipe_words.hpp"
#include "core/ops/arrangements.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/slice.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/ops/values/round.hpp"
#include "core/ops/values/round_levels.hpp"

#include <fmt/core.h>

namespace ti {

Plan::Plan(const Inspection& inspection)
    : m_inspection(inspection), m_layout(inspection.layout()), m_dtype(inspection.tensor.dtype()),
      m_channels(inspection.view.channels()) {}

void Plan::toLevels() {
    const auto& fit = m_inspection.recipe();
    if (fit && fit->recipe().isPixels())
        return;
    const Moments& all = m_inspection.statistics.all;
    const double range = all.max - all.min;
    if (fit) {
        dropAlphaFor(fit->stored());
        add(op::Denormalize{fit->stored(), channelAxis()}, "undo " + recipePhrase(fit->recipe()));
    } else if (const std::optional<double>& white = m_inspection.meaning.values.white) {
        add(op::Denormalize{Scaling::uniform(0, kWhite / *white), channelAxis()},
            fmt::format("scale 0..{} to 0..255", numberText(*white)));
    } else if (std::isnormal(static_cast<float>(range))) { // The code works in float32.
        add(op::Denormalize{Scaling::uniform(-all.min * kWhite / range, kWhite / range), channelAxis()},
            "stretch to 0..255");
    } else {
        return;
    }
    m_dtype = DType::Float32;
}

void Plan::dropAlphaFor(const Scaling& scaling) {
    if (scaling.isUniform() || m_channels != 4)
        return;
    add(op::Slice{channelAxis(), 0, 3}, "drop the fourth channel");
    m_channels = 3;
}

void Plan::toRgb() {
    if (m_inspection.meaning.readsAsBgr())
        swapChannels(m_inspection.meaning.order.basis == Basis::Inferred ? "swap the likely BGR to RGB"
                                                                         : "swap BGR to RGB");
}

void Plan::swapChannels(std::string words) {
    Form form = m_inspection.form();
    form.shape[form.axes.channel()] = m_channels;
    add(swappingChannels(form), std::move(words));
}

void Plan::toRecipe(const Recipe& recipe, std::string words) {
    Scaling scaling = recipe.scaling;
    dropAlphaFor(scaling);
    if (!scaling.isUniform() && !hasColourCount(m_inspection.view.channels())) {
        // Grey gets the mean of the three constants, as single-channel ImageNet models do.
        scaling = Scaling::uniform(averageOf(scaling.mean), averageOf(scaling.deviation));
    }
    add(op::Normalize{scaling, channelAxis()}, std::move(words));
    m_dtype = DType::Float32;
}

void Plan::restandardize(const Recipe& recipe, std::string words) {
    toLevels();
    if (recipe.order == ChannelOrder::Rgb)
        toRgb();
    else if (recipe.order == ChannelOrder::Bgr && m_inspection.meaning.order.value == ChannelOrder::Rgb)
        swapChannels("swap RGB to BGR");
    toRecipe(recipe, std::move(words));
}

void Plan::toDType(DType dtype) {
    if (m_dtype == dtype)
        return;
    if (dtype == DType::UInt8 && isFloat(m_dtype))
        add(op::RoundLevels{});
    else if (!isFloat(dtype) && isFloat(m_dtype))
        add(op::Round{});
    add(op::Cast{dtype});
    m_dtype = dtype;
}

void Plan::toSignedBytes() {
    if (isFloat(m_dtype))
        add(op::RoundLevels{});
    toRecipe(recipeNamed("signed"), "subtract 128");
    add(op::Cast{DType::Int8});
    m_dtype = DType::Int8;
}

void Plan::toOrder(MemoryOrder order) {
    const Layout wanted = layoutOf(order, isBatched(m_layout));
    if (m_layout == Layout::HW)
        add(op::AddAxis{order == MemoryOrder::Planar ? 0 : -1}, "add a channel axis");
    else if (m_layout != wanted)
        add(op::toOrder(order, m_inspection.tensor.rank()), fmt::format("transpose to {}", nameOf(wanted)));
    m_layout = wanted;
}

void Plan::toBatch() {
    if (!isBatched(m_layout))
        add(op::AddAxis{0}, "add a batch axis");
}

void Plan::toLayout(Layout wanted) {
    const ImageView& view = m_inspection.view;
    if (wanted == Layout::None || m_layout == Layout::None || m_inspection.tensor.size() == 0)
        return;
    if (wanted == Layout::HW) {
        if (view.items() * view.channels() == 1)
            add(op::Reshape{{view.height(), view.width()}}, "drop the axes of size 1");
        return;
    }
    toOrder(isChannelsFirst(wanted) ? MemoryOrder::Planar : MemoryOrder::Interleaved);
    if (isBatched(wanted)) {
        toBatch();
    } else if (isBatched(m_layout)) {
        if (view.items() > 1)
            add(op::Slice{0, 0, 1}, "take the first item");
        const Shape shape = isChannelsFirst(wanted) ? Shape{view.channels(), view.height(), view.width()}
                                                    : Shape{view.height(), view.width(), view.channels()};
        add(op::Reshape{shape}, "drop the batch axis");
    }
}

void Plan::toRank(Index rank, std::optional<MemoryOrder> order) {
    if (rank == 2)
        toLayout(Layout::HW);
    else if (rank == 3 || rank == 4)
        toLayout(layoutOf(order.value_or(m_inspection.axes().order()), rank == 4));
}

void Plan::add(const Op& op, std::string words) {
    m_words.push_back(std::move(words));
    m_pipeline.add(op);
}

std::optional<Action> Plan::action(std::string_view purpose) const {
    if (m_words.empty())
        return std::nullopt;
    return Action{fmt::format("{}{}.", capitalized(listed(m_words)), purpose), m_pipeline};
}

std::optional<Action> Plan::actionToMatch(const Mismatch& mismatch) const {
    return action(fmt::format(", to match {} {}", nameOf(mismatch.rule), mismatch.expected));
}

} // namespace ti
