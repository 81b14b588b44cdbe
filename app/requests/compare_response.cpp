#include "app/requests/response.hpp"
#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/user_options.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/html/html.hpp"
#include "core/report/inspection_text.hpp"
#include "core/report/layers/layers_text.hpp"
#include "core/report/model_text.hpp"
#include "core/report/trace/trace_text.hpp"

namespace ti::cli {
namespace {

/// The results of a comparison, entry by entry. Only the worst is kept whole, so that a large container fits in memory.
struct EntryResults {
    std::optional<Dialect> dialect;
    ModelPtr model;
    bool keepsJson = false;

    Index count = 0;
    Json jsonOfEach = Json::array();
    std::string overview;
    EntryComparison worst;
    Index worstAt = 0;
    Predictions predictions; ///< Of the model, for both sides of the worst entry.

    void add(EntryComparison result) {
        if (keepsJson)
            jsonOfEach.push_back(comparisonJson(result, dialect));
        const std::string names = result.name == result.nameInB ? result.name : result.name + " and " + result.nameInB;
        overview += fmt::format("{:<10} {}: {}\n", nameOf(result.verdict()), names,
                                result.comparison ? summaryText(*result.comparison) : result.problem);
        if (count == 0 || result.verdict() > worst.verdict()) {
            worst = std::move(result);
            worstAt = count;
        }
        ++count;
    }

    [[nodiscard]] Json json() const {
        Json json = keepsJson ? jsonOfEach[worstAt] : comparisonJson(worst, dialect);
        if (count > 1)
            json["entries"] = jsonOfEach;
        if (!model || !worst.comparison)
            return json;
        const Inspection& b = *worst.comparison->b;
        json["model"] = modelJson(*model, dialect.value_or(Dialect::NumPy));
        json["b"] = {{"outcome", nameOf(b.outcome())}, {"verdict", verdictText(b)}};
        json.update(predictionsJson(predictions, "a", "b"));
        return json;
    }

    [[nodiscard]] std::string textOfWorst() const {
        if (!worst.comparison)
            return fmt::format("next: Give both files the same readable entries, or choose one with {}.\n",
                               optionText(UserOption::Key));
        return comparisonText(*worst.comparison, dialect,
                              model ? pairModelText(*model, *worst.comparison->b, predictions) : "");
    }

    [[nodiscard]] std::string text() const {
        return count > 1 ? fmt::format("{}\nThe worst is '{}'.\n{}", overview, worst.name, textOfWorst())
                         : textOfWorst();
    }
};

Response compareTensors(const SourcePtr& a, const SourcePtr& b, const Arguments& arguments,
                        const Inspector& inspector) {
    const auto results =
        std::make_shared<EntryResults>(EntryResults{arguments.chosenDialect(), arguments.model, arguments.json});
    inspector.compare(a, b, arguments.compareOptions(),
                      [&](EntryComparison result) { results->add(std::move(result)); });
    if (const std::optional<Comparison>& worst = results->worst.comparison; worst && arguments.model)
        results->predictions =
            inspector.predict({{a, b}, std::make_shared<const Comparison>(*worst)}, *arguments.model);
    const auto html = [=] {
        const EntryComparison& worst = results->worst;
        if (!worst.comparison)
            reject("no page can be made for '{}': {}; choose an entry with {}", worst.name, worst.problem,
                   optionText(UserOption::Key));
        return comparisonHtml(*worst.comparison, a->name(), b->name(), inspector.control(), results->predictions);
    };
    return {.isOk = results->worst.verdict() < CompareVerdict::Explained,
            .sources = {a, b},
            .text = [results] { return results->text(); },
            .json = [results] { return results->json(); },
            .html = html};
}

/// The JSON has the keys of two containers too, and they describe the diverging layer. Only it is searched for causes.
Response compareSavedLayers(const SourcePtr& a, const SourcePtr& b, const Arguments& arguments,
                            const Inspector& inspector) {
    const ComparedModels compared = inspector.compareActivations(a, b);
    Response response = responseFor(compared);
    response.json = [=, quiet = Inspector(inspector.control().silent())] {
        CompareOptions options = arguments.compareOptions();
        options.layers = compared.comparison;
        EntryResults results{arguments.chosenDialect(), nullptr, true};
        std::optional<Index> diverging;
        quiet.compare(a, b, options, [&](EntryComparison result) {
            diverging = compared.comparison->divergesAt(result.nameInB) ? results.count : diverging;
            results.add(std::move(result));
        });
        results.worstAt = diverging.value_or(results.worstAt);
        Json json = results.json();
        json.update(modelComparisonJson(*compared.comparison));
        return json;
    };
    return response;
}

Response compareTwoModels(const Path& a, const Path& b, const Arguments& arguments, const Inspector& inspector) {
    std::optional<Input> input;
    if (arguments.inputPath)
        input = inspector.openInput(KeptInput(pathOf(*arguments.inputPath)), arguments.openOptions());
    return responseFor(inspector.compareModels(Inspector::openerOf(a, arguments.python),
                                               Inspector::openerOf(b, arguments.python), input));
}

Response compareTwoTraces(const SourcePtr& a, const SourcePtr& b, const Arguments& arguments,
                          const Inspector& inspector) {
    const Traced first = arguments.judgeTrace(inspector, a);
    const ComparedTraces compared = inspector.compare(first, arguments.judgeTrace(inspector, b));
    return {.isOk = compared.comparison->divergences.empty(),
            .sources = {a, b},
            .text = [compared] { return traceComparisonText(compared.pair()); },
            .json = [compared] { return traceComparisonJson(compared.pair()); },
            .html = [compared] { return traceComparisonHtml(compared.pair()); }};
}

} // namespace

Response responseFor(const ComparedModels& compared) {
    const std::shared_ptr<const ModelComparison> comparison = compared.comparison;
    return {.isOk = !comparison->differs(),
            .sources = compared.sources,
            .text = [comparison] { return modelComparisonText(*comparison); },
            .json = [comparison] { return modelComparisonJson(*comparison); },
            .html = [comparison] { return modelComparisonHtml(*comparison); }};
}

Response compareInputs(const Input& a, const Input& b, const Arguments& arguments, const Inspector& inspector) {
    const auto* modelA = std::get_if<ModelPathInput>(&a);
    const auto* modelB = std::get_if<ModelPathInput>(&b);
    if (modelA != nullptr && modelB != nullptr)
        return compareTwoModels(modelA->path, modelB->path, arguments, inspector);
    if (const ModelPathInput* model = modelA != nullptr ? modelA : modelB;
        model && std::holds_alternative<CheckpointInput>(modelA ? b : a))
        reject(
            "{}: a checkpoint cannot be run against it; load the weights into their module, and use ti.compare_models",
            printable(textOf(model->path)));
    if (arguments.inputPath)
        reject("--input is what two models are run on, and A and B are not both ONNX or TFLite files");
    const SourcePtr first = tensorsIn(a);
    const SourcePtr second = tensorsIn(b);
    const bool firstIsTrace = std::holds_alternative<TraceInput>(a);
    if (firstIsTrace != std::holds_alternative<TraceInput>(b))
        reject("{}: this is not a trace; to compare it with one step of a trace, such as step.3, choose that with {}",
               (firstIsTrace ? second : first)->name(),
               optionText(firstIsTrace ? UserOption::Key : UserOption::KeyOfB));
    if (firstIsTrace)
        return compareTwoTraces(first, second, arguments, inspector);
    // A key or a tolerance asks about entries, and not about what a precision explains.
    const bool asksForEntries = arguments.key || arguments.keyB || arguments.tolerance != Tolerance{};
    if (!asksForEntries && Inspector::holdActivations(*first, *second))
        return compareSavedLayers(first, second, arguments, inspector);
    return compareTensors(first, second, arguments, inspector);
}

} // namespace ti::cli
