#include "core/model/fit/model_check.hpp"

#include "core/diagnose/inspect.hpp"
#include "core/model/checks/model_case.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/model/fit/preparation.hpp"

#include <utility>

namespace ti {
namespace {

void addModelEvidence(Inspection& inspection, const Model& model);

/// A single fix for all these findings. Nothing if code cannot make the tensor fit the model.
std::optional<Action> commonFix(const std::vector<Finding>& findings, const Inspection& inspection,
                                const Model& model) {
    const bool rescales = std::ranges::count(findings, FindingId::ModelScaling, &Finding::id) > 0;
    const bool swaps = std::ranges::count(findings, FindingId::ModelOrder, &Finding::id) > 0;
    // Faulty values have a fix of their own, and values cannot be rescaled to an unknown recipe.
    if (findings.empty() || inspection.hasFault() || (rescales && !model.values.isKnown()))
        return std::nullopt;
    return stepsToFit(inspection, model, Preparation::of(inspection, rescales, swaps));
}

/// Gives the findings one combined fix. The fix of a certain finding includes no step for an uncertain one.
void giveCommonFixes(std::vector<Finding>& findings, const Inspection& inspection, const Model& model) {
    // A finding about some items has a fix for just those.
    const auto isAboutAllItems = [](const Finding& finding) { return finding.items.empty(); };
    std::vector<Finding> all;
    std::ranges::copy_if(findings, std::back_inserter(all), isAboutAllItems);
    std::vector<Finding> certain;
    std::ranges::copy_if(all, std::back_inserter(certain), &Finding::isFault);
    const std::optional<Action> ofCertain = commonFix(certain, inspection, model);
    const std::optional<Action> ofAll = all.size() == certain.size() ? ofCertain : commonFix(all, inspection, model);
    for (Finding& finding : findings)
        if (isAboutAllItems(finding))
            finding.fix = (finding.isFault() ? ofCertain : ofAll).value_or(finding.fix);
}

/// After a fault is fixed, the tensor may still not fit the model. This appends the steps that make it fit.
void extendFixOfFault(Inspection& inspection, const Model& model) {
    // The fix is applied in memory, so the size is limited to about a batch of 128 images.
    constexpr Index kMostElements = 20'000'000;
    const Finding* worst = inspection.worstFault();
    if (worst == nullptr || inspection.tensor.size() > kMostElements || !inspection.members.empty())
        return;
    const bool isAboutWholeTensor = worst->tensor.empty() && !worst->concernsSomeOf(inspection.view.items());
    if (!worst->undone || !isAboutWholeTensor || !inspection.meaning.is(Kind::Photo))
        return;
    Action& fix = inspection.findings[worst - inspection.findings.data()].fix;
    const Choices known{.order = inspection.choices.order, .recipe = inspection.choices.recipe};
    Inspection fixed =
        collectEvidence(InterpretedTensor::of(fix.pipeline.apply(inspection.tensor), known), inspection.goal, {});
    if (fixed.hasFault())
        return;
    addModelEvidence(fixed, model);
    resolve(fixed);
    if (fixed.outcome() != Outcome::Fault)
        return;
    fix.text += " Then, for the model: " + fixed.action.text;
    fix.pipeline.add(fixed.action.pipeline);
}

void suggestPreparation(Inspection& source, const Model& model) {
    source.coverage.skip(Check::Model, "an image file is a source, and not yet the model's input");
    if (!model.values.isKnown())
        return;
    if (const std::optional<Action> steps = stepsToFit(source, model, Preparation::ofFix(source, model)))
        source.actionIfClear = {"To feed it to the model: " + steps->text, steps->pipeline};
}

void addModelEvidence(Inspection& inspection, const Model& model) {
    if (!couldBeInput(inspection))
        return inspection.coverage.skip(Check::Model, "this holds no images that the model could be given");
    if (inspection.tensor.imageFile)
        return suggestPreparation(inspection, model);

    extendFixOfFault(inspection, model);
    ModelCase subject{inspection, model};
#define TI_FINDING(name, tensor, step, model, ...) TI_IF_##model(modelChecks::k##name(subject);)
#include "core/verdict/findings.def"
#undef TI_FINDING
    giveCommonFixes(subject.findings, inspection, model);
    for (Finding& finding : subject.findings) {
        finding.source = EvidenceSource::Model;
        inspection.findings.push_back(std::move(finding));
    }
    std::ranges::copy(subject.coverage.records, std::back_inserter(inspection.coverage.records));

    const auto isPassedRule = [](const CheckRecord& record) {
        return record.status == CheckStatus::Passed && ruleKeyOf(record.check);
    };
    if (!subject.findings.empty() || std::ranges::none_of(subject.coverage.records, isPassedRule))
        return;
    inspection.actionIfClear =
        Action::keeping(inspection.asStored().tensor,
                        subject.coverage.isUnchecked(Check::Model)
                            ? "Look up how the model's input was scaled, since the model does not show it."
                            : "Nothing to change: it fits what is known of the model. Keep it so with a contract.");
}

/// Some models were trained on what is usually a mistake, such as a second division by 255. Returns the tensor's
/// scaling if it has exactly that mistake.
std::optional<Scaling> mistakeThatModelWants(const Inspection& inspection, const Model& model) {
    const std::optional<RecipeFit>& fit = inspection.recipe();
    if (model.values.family != Family::Other || !fit || fit->hypothesis.isHealthy())
        return std::nullopt;
    return areAlike(fit->stored(), model.values.recipe.scaling) ? std::optional(fit->stored()) : std::nullopt;
}

} // namespace

void addModelHints(const Model& model, Choices& choices, Goal& goal) {
    if (const RulePtr rule = valuesRuleOf(model))
        rule->addHints(choices, goal);
    goal.order = model.order.value;
    goal.feedsModel = true;
}

Inspection checkAgainstModel(const Model& model, Choices choices,
                             const std::function<Inspection(const Choices&)>& collect) {
    Inspection inspection = collect(choices);
    if (const std::optional<Scaling> wanted = mistakeThatModelWants(inspection, model)) {
        choices.recipe = wanted;
        const Inspection first = std::exchange(inspection, collect(choices));
        // One image shows the mean only roughly, so another with the same mistake may not fit `wanted`.
        std::erase_if(inspection.findings, [&](const Finding& finding) {
            const Finding* mistake = first.worstFault();
            return mistake != nullptr && finding.id == mistake->id && mistake->kind().topic == Topic::Scaling &&
                   std::ranges::includes(mistake->items, finding.items);
        });
    }
    addModelEvidence(inspection, model);
    return inspection;
}

bool couldBeInput(const Inspection& inspection) {
    return inspection.meaning.isAmong(kPhotographs | KindSet{Kind::Map, Kind::Features}) && !inspection.isEmpty() &&
           inspection.view.channels() <= kMostColourChannels;
}

} // namespace ti
