#include "core/model/fit/model_check.hpp"

#include "core/base/text.hpp"
#include "core/diagnose/advice/next_action.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/model/fit/misfit_words.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/model/fit/preparation.hpp"
#include "core/rules/expectations.hpp"
#include "core/rules/keys/family_rule.hpp"

namespace ti {
namespace {

struct Misfit {
    Mismatch mismatch;
    bool sure = true;
};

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
    // An image with its contrast changed sits on an unlisted grid too, which may look like that of another family.
    const bool isUnlisted = inspection.recipe() && inspection.recipe()->recipe().isCustom();
    const bool mayBeScaledByForward = model.hidesForward() && isPlainInput(inspection);
    if (const RulePtr rule = valuesRuleOf(model))
        judge(rule, model.values.confidence >= kSureOfModel && !isUnlisted && !mayBeScaledByForward);
    if (const auto& fit = inspection.recipe();
        fit && fit->exact && !fit->recipe().isCustom() && !model.values.either.empty() &&
        std::ranges::count(model.values.either, familyOf(fit->recipe().scaling)) == 0)
        misfits.push_back({{.key = std::string(nameOf(RuleKey::Recipe)),
                            .fix = Action::advice("Look up which of the two the model takes, or try both.",
                                                  "The model does not show which.")},
                           false});
    if (const RulePtr rule = orderRuleOf(model); rule && inspection.meaning.hasColours) {
        const std::size_t before = misfits.size();
        judge(rule, model.order.isSure());
        if (misfits.size() == before && needsSwapFor(model, inspection))
            misfits.push_back({{.key = std::string(nameOf(RuleKey::Order))}, false});
    }
    for (const RulePtr& rule : formRulesOf(model))
        if (rule->key() == RuleKey::Sizes || rule->key() == RuleKey::DType) // The others need a whole contract.
            judge(rule, true);
    if (const Index own = inspection.view.channels(); !model.input && model.channels.value_or(own) != own)
        misfits.push_back({{.key = std::string(nameOf(RuleKey::Sizes)),
                            .expected = counted(model.channels.value(), "channel"),
                            .got = counted(own, "channel")}});
    return misfits;
}

bool isAmong(const std::vector<Misfit>& misfits, RuleKey key) {
    return std::ranges::any_of(misfits, [&](const Misfit& misfit) { return misfit.mismatch.key == nameOf(key); });
}

std::optional<Action> fixFor(const std::vector<Misfit>& misfits, const Inspection& inspection, const Model& model) {
    const bool rescales = isAmong(misfits, RuleKey::Recipe);
    // Steps can neither start from a faulty recipe, which has a fix of its own, nor end in an unknown one.
    if (inspection.hasFault() || (rescales && !model.values.isKnown()))
        return std::nullopt;
    return stepsToFit(inspection, model, Preparation::of(inspection, rescales, isAmong(misfits, RuleKey::Order)));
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

/// Where a finding already says what is wrong with the values, its words and its fix stand.
void leaveValuesToFindings(std::vector<Misfit>& misfits, Inspection& inspection) {
    const auto ofValues =
        std::ranges::find(misfits, nameOf(RuleKey::Recipe), [](const Misfit& one) { return one.mismatch.key; });
    if (ofValues == misfits.end())
        return;
    const auto mixed = std::ranges::find(inspection.findings, FindingId::MixedRecipes, &Finding::id);
    const auto& fit = inspection.recipe();
    const std::optional<Recipe>& wanted = inspection.goal.recipe;
    const bool mostItemsFit = mixed != inspection.findings.end() && fit && wanted &&
                              fit->recipe().scaling.distanceTo(wanted->scaling) < kSameConstants;
    if (mostItemsFit && ofValues->sure) {
        Mismatch& mismatch = inspection.mismatches.emplace_back(ofValues->mismatch);
        mismatch.title = mixed->heading(inspection.view.items());
        mismatch.detail = capitalized(mixed->evidence.sentence());
        mismatch.fix = mixed->fix;
    }
    if (mostItemsFit || inspection.faultInValues() != nullptr)
        misfits.erase(ofValues);
}

/// A fault's fix gives the tensor that was meant, which may still not be the model's. Those steps then follow it.
void fitOnceMended(Inspection& inspection, const Model& model) {
    // It is mended in memory, and this is a batch of 128.
    constexpr Index kMostMended = 20'000'000;
    if (!inspection.hasFault() || inspection.tensor.size() > kMostMended || !inspection.members.empty())
        return;
    Finding& fault = inspection.findings.front();
    if (!fault.undone || !fault.tensor.empty() || fault.concernsSomeOf(inspection.view.items()) ||
        !inspection.meaning.is(Kind::Photo))
        return;
    const Choices known{.order = inspection.choices.order, .recipe = inspection.choices.recipe};
    Inspection mended =
        inspect(InterpretedTensor::of(fault.fix.pipeline.apply(inspection.tensor), known), inspection.goal);
    if (mended.hasFault())
        return;
    checkAgainstModel(mended, model);
    if (mended.mismatches.empty())
        return;
    fault.fix.text += " Then, for the model: " + mended.action.text;
    fault.fix.pipeline.add(mended.action.pipeline);
}

} // namespace

void informOfModel(const Model& model, Choices& choices, Goal& goal) {
    if (const RulePtr rule = valuesRuleOf(model))
        rule->inform(choices, goal);
    goal.order = model.order.value;
}

std::optional<Scaling> unusualScalingOfModel(const Inspection& inspection, const Model& model) {
    const std::optional<RecipeFit>& fit = inspection.recipe();
    if (model.values.family != Family::Other || !fit || fit->hypothesis.isHealthy())
        return std::nullopt;
    return areAlike(fit->stored(), model.values.recipe.scaling) ? std::optional(fit->stored()) : std::nullopt;
}

bool couldBeInput(const Inspection& inspection) {
    return inspection.meaning.isAmong(kPhotographs | KindSet{Kind::Map, Kind::Features}) && !inspection.isEmpty() &&
           inspection.view.channels() <= kMostColourChannels;
}

void checkAgainstModel(Inspection& inspection, const Model& model) {
    if (!couldBeInput(inspection))
        return inspection.setUnchecked("model", "this holds no images that the model could be given");
    inspection.model = model.name;
    if (inspection.tensor.imageFile) {
        inspection.setUnchecked("model", "an image file is a source, and not yet the model's input");
        if (const auto steps = model.values.isKnown()
                                   ? stepsToFit(inspection, model, Preparation::ofFix(inspection, model))
                                   : std::nullopt;
            steps && inspection.outcome() == ReportOutcome::Clear)
            inspection.action = {"To feed it to the model: " + steps->text, steps->pipeline};
        return;
    }
    const bool isScalingChecked = model.values.isKnown() || model.values.isAnyScale;
    if (isScalingChecked)
        inspection.setChecked("model");
    else
        inspection.setUnchecked("model", "the model does not show how its input was scaled");

    std::vector<Misfit> misfits = misfitsOf(inspection, model);
    leaveValuesToFindings(misfits, inspection);
    fitOnceMended(inspection, model);
    if (isAmong(misfits, RuleKey::Recipe))
        inspection.setChecked("model");
    // No guess gets into the fix for what is sure.
    std::vector<Misfit> sure;
    std::ranges::copy_if(misfits, std::back_inserter(sure), &Misfit::sure);
    const std::optional<Action> sureFix = fixFor(sure, inspection, model);
    const std::optional<Action> wholeFix = fixFor(misfits, inspection, model);
    if (needsSwapFor(model, inspection)) // The same, and less well founded.
        std::erase_if(inspection.findings, [](const Finding& one) {
            return one.id == FindingId::LooksBgr || one.id == FindingId::ConstantsOrder;
        });
    for (const Misfit& misfit : misfits)
        addMisfit(inspection, model, misfit, misfit.sure ? sureFix : wholeFix);
    sortFindings(inspection.findings);
    if (!misfits.empty() || inspection.isWrong())
        inspection.action = nextAction(inspection);
    else if (inspection.outcome() == ReportOutcome::Clear && !inspection.fitsModelIn.empty())
        inspection.action = Action::keeping(
            inspection.asStored().tensor,
            isScalingChecked ? "Nothing to change: it fits what is known of the model. Keep it so with a contract."
                             : "Look up how the model's input was scaled, since the model does not show it.");
}

} // namespace ti
