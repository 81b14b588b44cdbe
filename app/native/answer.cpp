#include "app/native/answer.hpp"

#include "app/native/live_model.hpp"
#include "app/native/request.hpp"
#include "app/requests/comparison_outcomes.hpp"
#include "app/requests/trace_report.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/report/html/html.hpp"
#include "core/report/json/json.hpp"
#include "core/rules/file/contract_file.hpp"
#include "core/trace/stored_model.hpp"

namespace ti::native {
namespace {

using nlohmann::json;

/// With the call's model, to which the last of its inputs is fed.
cli::Arguments argumentsWithModel(const json& request, Questions& questions, const Inspector& inspector) {
    cli::Arguments arguments = argumentsOf(request);
    const auto fed = [&] {
        const SourcePtr source = sourceOf(request.at("inputs").back(), inspector);
        const CompareOptions options = arguments.compareOptions();
        return Inspector::glance(inspector.load(source, options.keyIn(*source)), options.inspectB);
    };
    if (request.contains("model"))
        arguments.model = modelOf(request["model"], fed, questions, inspector);
    return arguments;
}

std::string answerReport(const json& request, const cli::Arguments& arguments, const Inspector& inspector) {
    const InspectedSample inspected = arguments.inspect(inspector, sourceOf(request.at("inputs").at(0), inspector));
    const Inspection& inspection = *inspected.inspection;
    const Predictions predictions = inspector.predict(inspected, cli::itemToAskAbout(inspection));
    if (request.contains("html"))
        return reportHtml(inspection, inspected.sample->source().name(), 0, inspector.control(), predictions);
    return arguments.reportOf(inspected, predictions, inspector);
}

/// A file with no header borrows the dtype and shape of the arrays beside it.
std::pair<SourcePtr, SourcePtr> pairOf(const json& inputs, const CompareOptions& keys, const Inspector& inspector) {
    const std::optional<Path> fileA = fileOf(inputs.at(0));
    const std::optional<Path> fileB = fileOf(inputs.at(1));
    if (fileA && fileB)
        return inspector.openPair(*fileA, *fileB, {}, keys);
    const SourcePtr live = sourceOf(inputs[fileA ? 1 : 0], inspector);
    const Entry& shapeHint = live->choose(fileA ? keys.keyIn(*live) : keys.keyA);
    const SourcePtr other =
        sourceOf(inputs[fileA ? 0 : 1], inspector, {.shapeHint = ShapeHint{shapeHint.dtype, shapeHint.shape}});
    return fileA ? std::pair(other, live) : std::pair(live, other);
}

std::string answerCompare(const json& request, const cli::Arguments& arguments, const Inspector& inspector) {
    const CompareOptions options = arguments.compareOptions();
    cli::ComparisonOutcomes outcomes(arguments);
    const auto [a, b] = pairOf(request.at("inputs"), options, inspector);
    inspector.compare(a, b, options, [&](EntryComparison result) { outcomes.add(std::move(result)); });
    outcomes.askModel(inspector, {a, b});
    if (request.contains("html"))
        return comparisonHtml(*outcomes.worstOf({a, b}).comparison, a->name(), b->name(), inspector.control(),
                              outcomes.predictions());
    return withText(outcomes.json(), outcomes.text());
}

/// That of the first broken rule that has one.
json fixOf(const CheckResult& result, const Sample& sample) {
    for (const RuleResult& rule : result.rules) {
        if (rule.outcome != Outcome::Fail || rule.fix.text.empty())
            continue;
        const Dialect dialect = dialectOf(sample.tensor(sample.main()).backend);
        return {{"tensor", rule.tensor}, {"text", rule.fix.text}, {"code", rule.fix.pipeline.code(dialect)}};
    }
    return nullptr;
}

/// The result for a live batch or a file, or one for each file of a folder.
std::string answerCheck(const json& request, const cli::Arguments& /*arguments*/, const Inspector& inspector) {
    Contract contract = Inspector::openContract(configOf(request.at("contract")));
    // These members of a tuple have no rules of their own, and get those that every contract implies.
    for (const json& name : request.value("unnamed", json::array()))
        contract.tensors.emplace_back(printable(name.get<std::string>()));
    const json& input = request.at("inputs").at(0);
    json results = json::array();
    if (const std::optional<Path> file = fileOf(input)) {
        FileList files;
        files.add(*file);
        if (files.paths.empty())
            reject("{}: no tensors or images to read ({} skipped)", printable(textOf(*file)), files.skipped);
        inspector.audit(files, contract, {}, {},
                        [&](const CheckResult& one) { results.push_back(json::parse(checkJson(one))); });
        return results.dump();
    }
    const Sample sample(sourceOf(input, inspector));
    const CheckResult result = inspector.check(sample, contract);
    results.push_back(json::parse(checkJson(result)));
    if (const auto main = std::ranges::find_if(result.figures, &ChannelFigures::isMain); main != result.figures.end())
        results[0]["images"] = main->tensor;
    results[0]["fix"] = fixOf(result, sample);
    return results.dump();
}

std::string answerLearn(const json& request, const cli::Arguments& arguments, const Inspector& inspector) {
    const Choices choices = arguments.inspectOptions().informedChoices();
    const json& inputs = request.at("inputs");
    const Contract contract = inspector.learn(std::ssize(inputs), [&](Index number) {
        return std::pair(std::make_shared<const Sample>(sourceOf(inputs[number], inspector)), choices);
    });
    return json{{"text", contractJson(contract)}, {"notes", contract.notes}}.dump();
}

std::string answerNames(const json& request, const cli::Arguments& /*arguments*/, const Inspector& /*inspector*/) {
    const Contract contract = Inspector::openContract(configOf(request.at("contract")));
    json names = json::array();
    for (const TensorRules& rules : contract.tensors)
        names.push_back(rules.name());
    return names.dump();
}

std::string answerTrace(const json& request, const cli::Arguments& arguments, const Inspector& inspector) {
    Sources traces;
    for (const json& input : request.at("inputs"))
        traces.push_back(sourceOf(input, inspector));
    const cli::TraceReport report(traces, arguments, inspector);
    return request.contains("html") ? report.html() : report.output();
}

std::string answerExpects(const json& request, const cli::Arguments& /*arguments*/, const Inspector& inspector) {
    return storedModelJson(*fedModelOf(request.at("of"), inspector));
}

OutputKind outputKindIn(const json& request) {
    return parseOutputKind(request.at("kind").get<std::string>());
}

std::string answerWrite(const json& request, const cli::Arguments& /*arguments*/, const Inspector& inspector) {
    std::vector<std::string_view> parts;
    for (const json& part : request.at("parts"))
        parts.emplace_back(std::bit_cast<const char*>(part.at("address").get<std::uintptr_t>()), part.at("size"));
    inspector.save(pathIn(request), outputKindIn(request), parts);
    return "";
}

std::string answerWritable(const json& request, const cli::Arguments& /*arguments*/, const Inspector& inspector) {
    inspector.requireWritable(pathIn(request), outputKindIn(request));
    return "";
}

} // namespace

std::string answer(const std::string& request, Questions& questions, const Control& control) {
    using Command = std::string (*)(const json&, const cli::Arguments&, const Inspector&);
    const std::map<std::string, Command> commands{
        {"report", answerReport},   {"compare", answerCompare}, {"check", answerCheck},
        {"learn", answerLearn},     {"names", answerNames},     {"trace", answerTrace},
        {"expects", answerExpects}, {"write", answerWrite},     {"writable", answerWritable}};
    const json parsed = json::parse(request);
    const Inspector inspector(control);
    return commands.at(parsed.at("command"))(parsed, argumentsWithModel(parsed, questions, inspector), inspector);
}

} // namespace ti::native
