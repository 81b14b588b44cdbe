#include "core/diagnose/inspect.hpp"

#include "core/base/error.hpp"
#include "core/diagnose/inspect_sample.hpp"
#include "core/inspector/inspector.hpp"
#include "core/model/checkpoint.hpp"
#include "core/model/fit/model_check.hpp"
#include "core/report/model_text.hpp"
#include "core/rules/check.hpp"
#include "core/rules/expectations.hpp"

namespace ti {
namespace {

/// A checkpoint's entries are weights, even if they look like images, so they are not checked against a model.
ModelPtr modelFor(const Sample& sample, const InspectOptions& options) {
    return options.model && !isCheckpoint(sample.source()) ? options.model : nullptr;
}

/// The user's choices and goal, with what the rules for the main tensor add to them.
std::pair<Choices, Goal> withHints(const Sample& sample, const InspectOptions& options, const ModelPtr& model) {
    Choices choices = options.choices;
    Goal goal{options.target};
    if (model)
        addModelHints(*model, choices, goal);
    for (const RulePtr& rule : options.expectations)
        rule->addHints(choices, goal);
    if (!options.contract)
        return {choices, goal};
    for (const TensorRules& rules : options.contract->tensors)
        if (entryFor(*options.contract, rules, sample) == &sample.main())
            for (const RulePtr& rule : rules.all())
                rule->addHints(choices, goal);
    return {choices, goal};
}

} // namespace

InspectedSample Inspector::inspect(const SamplePtr& sample, const InspectOptions& options) const {
    return read({sample->sharedSource()}, [&] {
        const ModelPtr model = modelFor(*sample, options);
        const std::pair<Choices, Goal> known = withHints(*sample, options, model);
        const auto collect = [&](const Choices& choices) {
            InterpretedTensor main = sample->member(sample->main(), choices, m_control);
            main.tensor.notes.insert(main.tensor.notes.begin(), options.notes.begin(), options.notes.end());
            return naming(sample->source().name(),
                          [&] { return collectSampleEvidence(*sample, main, options.reach, known.second, m_control); });
        };
        Inspection inspection = model ? checkAgainstModel(*model, known.first, collect) : collect(known.first);
        if (options.model && !model)
            inspection.coverage.skip(Check::Model, "these are weights, not an input");
        checkExpectations(inspection, options.expectations, m_control.silent());
        InspectedSample inspected{.sample = sample, .complete = true, .model = model};
        if (options.contract) {
            inspected.check = Inspector(m_control.silent()).check(*sample, *options.contract, options.choices.order);
            addContractResult(inspection, *options.contract, *inspected.check, sample->main().name);
        }
        inspection.ignoredIds = options.ignored;
        resolve(inspection);
        inspected.inspection = std::make_shared<const Inspection>(std::move(inspection));
        return inspected;
    });
}

InspectedSample Inspector::inspectQuickly(const SamplePtr& sample, const InspectOptions& options) {
    return read({sample->sharedSource()}, [&] {
        const InterpretedTensor main =
            sample->member(sample->main(), withHints(*sample, options, modelFor(*sample, options)).first);
        // Only this entry is used, since a list's other members would have to be read first.
        const SampleImages shown = naming(sample->source().name(), [&] {
            return imagesOf(*sample, main, std::min(options.reach, Reach::Entry), {});
        });
        return InspectedSample{sample, std::make_shared<const Inspection>(quickInspectionOf(shown.images))};
    });
}

std::string Inspector::reportText(const InspectedSample& inspected, Dialect dialect,
                                  const Predictions& predictions) const {
    const std::string ofModel = inspected.model ? modelSummaryText(*inspected.model) +
                                                      predictionsText(predictions, PredictionTitles::ofFix(predictions))
                                                : "";
    return read(inspected.sources(),
                [&] { return ti::reportText(*inspected.inspection, dialect, m_control, ofModel); });
}

} // namespace ti
