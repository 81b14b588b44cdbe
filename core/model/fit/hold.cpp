#include "core/model/fit/hold.hpp"

#include "core/base/text.hpp"
#include "core/diagnose/advice/next_action.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/model/fit/misfit_words.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/rules/expectations.hpp"

namespace ti {
namespace {

struct Misfit {
    Mismatch mismatch;
    bool sure = true;
};

/// The dtype and the layout to end in, where the model or its config has them.
std::pair<std::optional<DType>, Layout> formWantedBy(const Model& model) {
    if (model.input)
        return {model.input->dtype, model.input->layout};
    const Rule* dtype = model.config ? model.config->find(RuleKey::DType) : nullptr;
    return {dtype != nullptr ? std::optional(parseDType(dtype->text())) : std::nullopt,
            model.config ? Layout::NCHW : Layout::None};
}

/// Off the grid, a division by 256 cannot be told from the usual one.
bool isFromZeroToOne(const RecipeFit& fit) {
    return fit.exact ? fit.stored() == commonestOf(Family::Unit).scaling : familyOf(fit.stored()) == Family::Unit;
}

void addValueSteps(Plan& plan, const Inspection& inspection, const Model& model, bool rescales) {
    const auto& fit = inspection.recipe();
    const bool swaps = needsSwapFor(model, inspection);
    // That is how people write it, and needs no way back to the pixels.
    if (const Recipe& wanted = model.values.recipe; rescales && wanted.standardizes() && fit && isFromZeroToOne(*fit)) {
        if (swaps)
            plan.swapChannels(fmt::format("swap the channels to {}", titleOf(model.order.value)));
        return plan.toRecipe({wanted.name, wanted.scaling.inUnitsOf(kWhite)},
                             "normalize with " + constantsPhrase(wanted));
    }
    // Constants that differ between the channels must stay where they are.
    const bool goesByLevels = rescales || (swaps && fit && !fit->stored().isUniform());
    if (goesByLevels)
        plan.toLevels();
    if (swaps)
        plan.swapChannels(fmt::format("swap the channels to {}", titleOf(model.order.value)));
    if (!goesByLevels)
        return;
    const Recipe& recipe = rescales ? model.values.recipe : fit.value().recipe();
    if (!recipe.isPixels())
        plan.toRecipe(recipe, "apply " + constantsPhrase(recipe));
}

/// Sizes are not changed here, since that is better done to the picture, before anything else.
std::optional<std::string> sizeAdviceFor(const Inspection& inspection, const Model& model) {
    const ImageView& view = inspection.view;
    const auto wanted = [&](AxisRole role, Index own) {
        const Index size = model.input ? model.input->sizeOf(role) : InputForm::kAnySize;
        return size == InputForm::kAnySize ? own : size;
    };
    std::vector<std::string> steps;
    if (const Index channels = model.channels.value_or(view.channels()); channels != view.channels())
        steps.push_back(channels == 1 ? "read the picture as grey"
                                      : "read the picture with " + counted(channels, "channel"));
    const Rect frame{0, 0, wanted(AxisRole::Width, view.width()), wanted(AxisRole::Height, view.height())};
    if (frame != view.bounds())
        steps.push_back(fmt::format("bring it to {} wide and {} high", frame.width, frame.height));
    if (const Index items = wanted(AxisRole::Batch, view.items()); items != view.items())
        steps.push_back(fmt::format("feed {} at a time", counted(items, "picture")));
    return steps.empty() ? std::nullopt : std::optional(capitalized(listed(steps)) + ".");
}

std::optional<Action> stepsToFit(const Inspection& inspection, const Model& model, bool rescales) {
    if (!inspection.meaning.is(Kind::Photo) || inspection.layout() == Layout::None)
        return std::nullopt;
    Plan plan(inspection);
    addValueSteps(plan, inspection, model, rescales);
    const auto [dtype, layout] = formWantedBy(model);
    if (dtype || inspection.tensor.picture)
        plan.toDType(dtype.value_or(DType::Float32));
    plan.toLayout(layout == Layout::None && inspection.tensor.picture ? Layout::NCHW : layout);
    std::optional<Action> action = plan.action("");
    if (const std::optional<std::string> advice = sizeAdviceFor(inspection, model)) {
        Pipeline pipeline{op::Comment{"First: " + *advice}};
        if (action)
            pipeline.add(action->pipeline);
        return Action{action ? *advice + " " + action->text : *advice, pipeline};
    }
    return action;
}

std::vector<Misfit> misfitsOf(Inspection& inspection, const Model& model) {
    std::vector<Misfit> misfits;
    const auto judge = [&](const RulePtr& rule, bool sure) {
        for (const RuleResult& result : resultsOnEvidence(rule, inspection)) {
            if (result.outcome == Outcome::Fail)
                misfits.push_back({result, sure});
            if (result.outcome == Outcome::Pass)
                inspection.fitsModelIn.push_back(result.key);
            if (result.outcome == Outcome::Unchecked && rule->key() == RuleKey::Recipe)
                inspection.setUnchecked(result.key, result.note);
        }
    };
    if (const RulePtr rule = valuesRuleOf(model))
        judge(rule, model.values.confidence >= kSureOfModel);
    if (const auto& fit = inspection.recipe();
        fit && fit->exact && !fit->recipe().isCustom() && !model.values.either.empty() &&
        std::ranges::count(model.values.either, familyOf(fit->recipe().scaling)) == 0)
        misfits.push_back({{.key = std::string(nameOf(RuleKey::Recipe)),
                            .fix = Action::advice("Look up which of the two the model takes, or try both.",
                                                  "The model does not show which.")},
                           false});
    if (const RulePtr rule = orderRuleOf(model); rule && inspection.meaning.hasColours) {
        const std::size_t before = misfits.size();
        judge(rule, model.order.confidence >= kSureOfModel);
        if (misfits.size() == before && needsSwapFor(model, inspection))
            misfits.push_back({{.key = std::string(nameOf(RuleKey::Order))}, false});
    }
    for (const RulePtr& rule : formRulesOf(model))
        if (rule->key() != RuleKey::Axes) // The shape says the same.
            judge(rule, true);
    if (const Index own = inspection.view.channels(); !model.input && model.channels.value_or(own) != own)
        misfits.push_back({{.key = std::string(nameOf(RuleKey::Sizes)),
                            .expected = counted(model.channels.value(), "channel"),
                            .got = counted(own, "channel")}});
    return misfits;
}

void addMisfit(Inspection& inspection, const Model& model, Misfit misfit, const std::optional<Action>& fix) {
    Mismatch& mismatch = misfit.mismatch;
    const MisfitWords words = misfitWords(mismatch, inspection, model, misfit.sure);
    mismatch.fix = fix.value_or(mismatch.fix);
    if (misfit.sure) {
        mismatch.title = words.title;
        mismatch.detail = words.detail;
        inspection.mismatches.push_back(mismatch);
        return;
    }
    const bool ofValues = mismatch.key == nameOf(RuleKey::Recipe);
    inspection.findings.push_back(
        {.id = ofValues ? FindingId::ModelScaling : FindingId::ModelOrder,
         .title = words.title,
         .evidence = {"{detail}",
                      {Fact::word("detail", words.detail),
                       Fact::share("confidence", ofValues ? model.values.confidence : model.order.confidence)}},
         .fix = mismatch.fix,
         .undone = true});
}

} // namespace

void informOfModel(const Model& model, Choices& choices, Goal& goal) {
    for (const RulePtr& rule : {valuesRuleOf(model), orderRuleOf(model)})
        if (rule)
            rule->inform(choices, goal);
}

bool couldBeInput(const Inspection& inspection) {
    return inspection.meaning.isAmong(kPhotographs | KindSet{Kind::Map, Kind::Features}) && !inspection.isEmpty() &&
           inspection.view.channels() <= kMostColourChannels;
}

bool needsSwapFor(const Model& model, const Inspection& inspection) {
    const ChannelOrder own = inspection.meaning.order.value;
    return inspection.meaning.hasColours && own != ChannelOrder::Unknown &&
           model.order.value != ChannelOrder::Unknown && own != model.order.value;
}

void holdToModel(Inspection& inspection, const Model& model) {
    if (!couldBeInput(inspection))
        return inspection.setUnchecked("model", "this holds no pictures that the model could be given");
    inspection.model = model.name;
    if (inspection.tensor.picture) {
        inspection.setUnchecked("model", "a picture file is a source, and not yet the model's input");
        if (const auto steps = model.values.isKnown() ? stepsToFit(inspection, model, true) : std::nullopt;
            steps && inspection.outcome() == ReportOutcome::Clear)
            inspection.action = {"To feed it to the model: " + steps->text, steps->pipeline};
        return;
    }
    if (model.values.isKnown())
        inspection.setChecked("model");
    else
        inspection.setUnchecked("model", "the model does not show how its input was scaled");

    const std::vector<Misfit> misfits = misfitsOf(inspection, model);
    const bool rescales = std::ranges::any_of(
        misfits, [](const Misfit& misfit) { return misfit.mismatch.key == nameOf(RuleKey::Recipe); });
    if (rescales)
        inspection.setChecked("model");
    // A fault in the values has a fix of its own, and steps that start from the faulty recipe would be wrong. Nor can
    // they end in an unknown one.
    const std::optional<Action> fix = inspection.hasFault() || (rescales && !model.values.isKnown())
                                          ? std::nullopt
                                          : stepsToFit(inspection, model, rescales);
    if (needsSwapFor(model, inspection)) // The same, and less well founded.
        std::erase_if(inspection.findings, [](const Finding& one) {
            return one.id == FindingId::LooksBgr || one.id == FindingId::ConstantsOrder;
        });
    for (const Misfit& misfit : misfits)
        addMisfit(inspection, model, misfit, fix);
    sortFindings(inspection.findings);
    if (!misfits.empty())
        inspection.action = nextAction(inspection);
    else if (inspection.outcome() == ReportOutcome::Clear && !inspection.fitsModelIn.empty())
        inspection.action =
            Action::keeping(inspection.asStored().tensor,
                            model.values.isKnown()
                                ? "Nothing to change: it fits what is known of the model. Keep it so with a contract."
                                : "Look up how the model's input was scaled, since the model does not show it.");
}

} // namespace ti
