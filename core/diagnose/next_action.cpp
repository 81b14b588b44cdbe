#include "core/diagnose/next_action.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Builds an action step by step, leaving out the steps that already hold.
class Plan {
public:
    explicit Plan(const Inspection& inspection)
        : m_it(inspection), m_layout(inspection.layout.shownAs), m_dtype(inspection.tensor.dtype()),
          m_channels(inspection.view.channels()) {}

    void toLevels() {
        const Moments& all = m_it.statistics.all;
        const auto& fit = m_it.recipe();
        if (fit && fit->recipe().name == "pixels")
            return;
        const double range = all.max > all.min ? all.max - all.min : 1;
        const Scaling stretch = Scaling::uniform(all.count > 0 ? -all.min * kWhite / range : 0, kWhite / range);
        const bool deep = m_dtype == DType::UInt16;
        add(fit    ? fmt::format("undo the {} recipe", fit->recipe().name)
            : deep ? "scale 16 bits to 0..255"
                   : "stretch to 0..255",
            step::Denormalize{fit    ? fit->stored()
                              : deep ? Scaling::uniform(0, kWhite / 65535)
                                     : stretch,
                              channelAxis(m_layout)});
        m_dtype = DType::Float32;
    }

    void toRgb() {
        if (m_it.readsAsBgr())
            add(m_it.order.basis == Basis::Inferred ? "swap the likely BGR to RGB" : "swap BGR to RGB",
                channelSwap(m_it).steps[0]);
    }

    void toRecipe(const Recipe& recipe, const std::string& words) {
        if (m_channels == 4 && !recipe.scaling.isUniform())
            add("drop the fourth channel", step::Slice{channelAxis(m_layout), 0, 3});
        // Grey gets the mean of the three constants, as single-channel ImageNet models do.
        const auto& [mean, deviation] = recipe.scaling;
        const Scaling grey =
            Scaling::uniform((mean[0] + mean[1] + mean[2]) / 3, (deviation[0] + deviation[1] + deviation[2]) / 3);
        add(words, step::Normalize{recipeChannels(m_it.view) == 3 || recipe.scaling.isUniform() ? recipe.scaling : grey,
                                   channelAxis(m_layout)});
        m_dtype = DType::Float32;
    }

    void toDType(DType dtype) {
        if (m_dtype == dtype)
            return;
        if (dtype == DType::UInt8 && isFloat(m_dtype))
            add("clip", step::RoundLevels{});
        add(fmt::format("convert to {}", nameOf(dtype)), step::Cast{dtype});
        m_dtype = dtype;
    }

    void toOrder(MemoryOrder order) {
        const bool planar = order == MemoryOrder::Planar;
        const bool batched = isBatched(m_layout);
        const Layout wanted = planar ? (batched ? Layout::NCHW : Layout::CHW) : (batched ? Layout::NHWC : Layout::HWC);
        if (m_layout == Layout::HW)
            add("add a channel axis", step::AddAxis{planar ? 0 : -1});
        else if (m_layout != wanted)
            add(fmt::format("transpose to {}", nameOf(wanted)), ti::toOrder(order, m_it.tensor.rank()));
        m_layout = wanted;
    }

    void toBatch() {
        if (!isBatched(m_layout))
            add("add a batch axis", step::AddAxis{0});
    }

    void toLayout(Layout wanted) {
        const ImageView& view = m_it.view;
        if (wanted == Layout::HW) {
            if (view.items() * view.channels() == 1)
                add("drop the axes of size 1", step::Reshape{{view.height(), view.width()}});
            return;
        }
        toOrder(isChannelsFirst(wanted) ? MemoryOrder::Planar : MemoryOrder::Interleaved);
        if (isBatched(wanted)) {
            toBatch();
        } else if (isBatched(m_layout)) {
            if (view.items() > 1)
                add("take the first item", step::Slice{0, 0, 1});
            add("drop the batch axis",
                step::Reshape{isChannelsFirst(wanted) ? Shape{view.channels(), view.height(), view.width()}
                                                      : Shape{view.height(), view.width(), view.channels()}});
        }
    }

    void add(std::string words, Step step) {
        m_words.push_back(std::move(words));
        m_script.add(std::move(step));
    }

    /// `otherwise` is for a plan with no steps.
    [[nodiscard]] Action action(std::string_view purpose, Action otherwise) const {
        return m_words.empty() ? std::move(otherwise)
                               : Action{fmt::format("{}{}.", capitalized(listed(m_words)), purpose), m_script};
    }

private:
    const Inspection& m_it;
    Layout m_layout;
    DType m_dtype;
    Index m_channels;
    std::vector<std::string> m_words;
    Script m_script;
};

Action keepAsIs(const Inspection& inspection, std::string text) {
    return {std::move(text), Script().add(step::Assert{inspection.tensor.shape, inspection.tensor.dtype()})};
}

void restandardize(Plan& plan, const Inspection& inspection, const Recipe& recipe, const std::string& words) {
    plan.toLevels();
    if (recipe.order != ChannelOrder::Bgr)
        plan.toRgb();
    else if (inspection.order.value == ChannelOrder::Rgb)
        plan.add("swap RGB to BGR", channelSwap(inspection).steps[0]);
    plan.toRecipe(recipe, words);
}

Action forTraining(const Inspection& inspection) {
    Plan plan(inspection);
    const auto& fit = inspection.recipe();
    const auto& wanted = inspection.options.wantedRecipe;
    const bool centred = fit ? fit->recipe().scaling.mean[0] > 1 && fit->recipe().name != "signed"
                             : inspection.range == Range::Standardized;
    const bool done =
        wanted ? !fit || fit->recipe().scaling.distanceTo(wanted->scaling) < 0.01 || !fit->exact : centred;
    if (!done && isChannelLike(inspection.view.channels()))
        restandardize(plan, inspection, wanted.value_or(recipeNamed("imagenet")),
                      wanted ? fmt::format("apply the contract's {} recipe in float32", wanted->name)
                             : "standardize in float32 with ImageNet's mean and std (or your data set's)");
    plan.toDType(DType::Float32);
    plan.toOrder(MemoryOrder::Planar);
    plan.toBatch();
    return plan.action(
        " for training",
        keepAsIs(
            inspection,
            "Nothing to change for training: it is a standardized float32 NCHW batch. Keep it so with a contract."));
}

Action forDisplay(const Inspection& inspection) {
    Plan plan(inspection);
    plan.toLevels();
    plan.toRgb();
    if (inspection.layout.shownAs != Layout::HW)
        plan.toOrder(MemoryOrder::Interleaved);
    plan.toDType(DType::UInt8);
    return plan.action(" for display", keepAsIs(inspection, "Nothing to change: it can be displayed as it is."));
}

Action forInference(const Inspection& inspection) {
    std::vector<std::string> facts{shapeText(inspection.tensor.shape), std::string(nameOf(inspection.tensor.dtype()))};
    if (const auto& fit = inspection.recipe())
        facts.push_back(fmt::format("{}the {} recipe", fit->exact ? "" : "likely ", fit->recipe().name));
    if (const OrderEstimate& order = inspection.order; order.value != ChannelOrder::Unknown)
        facts.push_back(fmt::format("{}{}", order.basis == Basis::Inferred ? "likely " : "",
                                    order.value == ChannelOrder::Rgb ? "RGB" : "BGR"));
    return keepAsIs(inspection, fmt::format("Match the exact invariants in the model card against this tensor's: {}.",
                                            joined(facts)));
}

/// The layout that a wanted shape or rank calls for, if changing the layout is all it takes.
std::optional<Layout> layoutFor(const Mismatch& mismatch, const Inspection& inspection) {
    const Layout layout = inspection.layout.shownAs;
    if (mismatch.key == "layout")
        return parseLayout(mismatch.expected);
    const std::vector<std::string> sizes = split(mismatch.expected, ",()[] ");
    const Index rank = mismatch.key == "rank" ? parseInteger(mismatch.expected).value_or(0) : std::ssize(sizes);
    const std::string channels = std::to_string(inspection.view.channels());
    if (rank != 3 && rank != 4)
        return rank == 2 ? std::optional(Layout::HW) : std::nullopt;
    bool first = !isChannelsLast(layout);
    if (mismatch.key == "shape" && (sizes[rank - 3] == channels) != (sizes.back() == channels))
        first = sizes.back() != channels;
    return layoutsOfRank(static_cast<int>(rank))[first ? 0 : 1];
}

Action forMismatch(const Mismatch& mismatch, const Inspection& inspection) {
    const std::string& key = mismatch.key;
    const auto& fit = inspection.recipe();
    const bool picture = inspection.layout.shownAs != Layout::None && inspection.tensor.size() > 0;
    if (key == "range" && !mismatch.note.empty() && fit)
        return keepAsIs(inspection,
                        fmt::format("Expect the recipe instead of the range: recipe={}.", fit->recipe().name));
    Plan plan(inspection);
    const Recipe* named = key == "recipe" ? findRecipe(mismatch.expected) : nullptr;
    if (key == "dtype") {
        if (parseDType(mismatch.expected) == DType::UInt8 && picture)
            plan.toLevels();
        plan.toDType(parseDType(mismatch.expected));
    } else if ((key == "layout" || key == "shape" || key == "rank") && picture) {
        if (const auto layout = layoutFor(mismatch, inspection); layout && layout != Layout::None)
            plan.toLayout(*layout);
    } else if (key == "range" && mismatch.expected == "raw") {
        plan.toLevels();
        plan.toDType(DType::UInt8);
    } else if (key == "range" && mismatch.expected != "unusual") {
        const bool unit = mismatch.expected == "normalized";
        restandardize(plan, inspection, recipeNamed(unit ? "unit" : "imagenet"),
                      unit ? "divide by 255" : "standardize with ImageNet's mean and std (or your data set's)");
    } else if (key == "recipe" && (named != nullptr || inspection.options.wantedRecipe)) {
        const Recipe recipe = named != nullptr ? *named : inspection.options.wantedRecipe.value_or(Recipe{});
        restandardize(plan, inspection, recipe,
                      fmt::format("apply {}, which is {}", recipe.name, recipe.scaling.description()));
    } else if (key == "order") {
        const bool perChannel = fit && !fit->stored().isUniform() && nameOf(fit->recipe().order) == mismatch.expected;
        if (perChannel)
            plan.toLevels();
        plan.add("swap the first and third channel", channelSwap(inspection).steps[0]);
        if (perChannel)
            plan.toRecipe(fit->recipe(), "standardize again");
    } else if (key == "device" && inspection.tensor.device) {
        plan.add("move the tensor", step::MoveTo{mismatch.expected != "cpu"});
    } else if (key == "backend") {
        plan.add("convert the array", step::ConvertTo{mismatch.expected == "torch" ? Backend::Torch
                                                      : mismatch.expected == "jax" ? Backend::Jax
                                                                                   : Backend::NumPy});
    }
    return plan.action(fmt::format(", to match {} {}", key, mismatch.expected), changeUpstream(mismatch));
}

} // namespace

Action changeUpstream(const Mismatch& mismatch) {
    const std::string whose = mismatch.tensor.empty() ? "" : " of " + mismatch.tensor;
    return Action::advice(fmt::format("Match the {} rule{}: it must be {}, not {}.", mismatch.key, whose,
                                      mismatch.expected, mismatch.got),
                          "This has to change where the tensor is made.");
}

Action stateLayout(const Inspection& inspection) {
    return keepAsIs(
        inspection,
        fmt::format("State the layout, with the window's layout toggle or --expect layout={} if that is right.",
                    nameOf(inspection.layout.shownAs)));
}

Script channelSwap(const Inspection& inspection) {
    const int axis = channelAxis(inspection.layout.shownAs);
    return Script().add(inspection.view.channels() == 4 ? Step(step::Reorder{axis, {2, 1, 0, 3}}) : step::Flip{axis});
}

Action nextAction(const Inspection& inspection) {
    if (inspection.hasFault())
        return inspection.findings.front().fix;
    if (inspection.layout.ambiguous)
        return stateLayout(inspection);
    if (!inspection.mismatches.empty()) {
        // A range that only the coarse rule misses is the least of them.
        const auto real = std::ranges::find_if(
            inspection.mismatches, [](const Mismatch& one) { return one.key != "range" || one.note.empty(); });
        return forMismatch(real != inspection.mismatches.end() ? *real : inspection.mismatches.front(), inspection);
    }
    if (inspection.tensor.size() == 0)
        return Action::advice("Find out why the tensor is empty.",
                              "A crop outside the picture or a filter that drops everything does this.");
    if (inspection.layout.shownAs == Layout::None || inspection.diagnosis.labels)
        return keepAsIs(
            inspection,
            "Check the shape, dtype and ids against what the model expects; a contract does this on every batch.");
    switch (inspection.target.value) {
    case Target::Inference: return forInference(inspection);
    case Target::Training: return forTraining(inspection);
    default: return forDisplay(inspection);
    }
}

} // namespace ti
