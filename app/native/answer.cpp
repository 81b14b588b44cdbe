#include "app/native/answer.hpp"

#include "app/native/request.hpp"
#include "app/requests/comparison_outcomes.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/report/html.hpp"
#include "core/report/json.hpp"
#include "core/rules/file/contract_file.hpp"

namespace ti::native {
namespace {

using nlohmann::json;

std::string answerReport(const json& request, const Inspector& inspector) {
    const cli::Arguments arguments = argumentsOf(request);
    const Examined examined = arguments.inspect(inspector, sourceOf(request.at("inputs").at(0), inspector));
    const Inspection& inspection = *examined.inspection;
    if (request.contains("html"))
        return reportHtml(inspection, examined.sample->source().name(), 0, inspector.control());
    const Dialect dialect = dialectOf(inspection.tensor.backend);
    return withText(reportJson(inspection, dialect), inspector.reportText(examined, dialect));
}

/// A file with no header borrows the dtype and shape of the arrays beside it.
std::pair<SourcePtr, SourcePtr> pairOf(const json& inputs, const CompareOptions& keys, const Inspector& inspector) {
    const std::optional<Path> fileA = fileOf(inputs.at(0));
    const std::optional<Path> fileB = fileOf(inputs.at(1));
    if (fileA && fileB)
        return inspector.openPair(*fileA, *fileB, {}, keys);
    const SourcePtr live = sourceOf(inputs[fileA ? 1 : 0], inspector);
    const Entry& lender = live->choose(fileA ? keys.keyIn(*live) : keys.keyA);
    const SourcePtr other = sourceOf(inputs[fileA ? 0 : 1], inspector, {.lender = Lender{lender.dtype, lender.shape}});
    return fileA ? std::pair(other, live) : std::pair(live, other);
}

std::string answerCompare(const json& request, const Inspector& inspector) {
    const cli::Arguments arguments = argumentsOf(request);
    const CompareOptions options = arguments.compareOptions();
    cli::ComparisonOutcomes outcomes(arguments);
    const auto [a, b] = pairOf(request.at("inputs"), options, inspector);
    inspector.compare(a, b, options, [&](EntryComparison result) { outcomes.add(std::move(result)); });
    if (request.contains("html"))
        return comparisonHtml(*outcomes.worstOf({a, b}).comparison, a->name(), b->name(), inspector.control());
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
std::string answerCheck(const json& request, const Inspector& inspector) {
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
            reject("{}: no tensors or pictures to read ({} skipped)", printable(textOf(*file)), files.skipped);
        inspector.audit(files, contract, {}, {},
                        [&](const CheckResult& one) { results.push_back(json::parse(checkJson(one))); });
        return results.dump();
    }
    const Sample sample(sourceOf(input, inspector));
    const CheckResult result = inspector.check(sample, contract);
    results.push_back(json::parse(checkJson(result)));
    results[0]["fix"] = fixOf(result, sample);
    return results.dump();
}

std::string answerLearn(const json& request, const Inspector& inspector) {
    const Choices choices = argumentsOf(request).inspectOptions().informedChoices();
    const json& inputs = request.at("inputs");
    const Contract contract = inspector.learn(std::ssize(inputs), [&](Index number) {
        return std::pair(std::make_shared<const Sample>(sourceOf(inputs[number], inspector)), choices);
    });
    return json{{"text", contractJson(contract)}, {"notes", contract.notes}}.dump();
}

std::string answerNames(const json& request, const Inspector& /*inspector*/) {
    const Contract contract = Inspector::openContract(configOf(request.at("contract")));
    json names = json::array();
    for (const TensorRules& rules : contract.tensors)
        names.push_back(rules.name());
    return names.dump();
}

} // namespace

std::string answer(const std::string& request, const Control& control) {
    const std::map<std::string, std::string (*)(const json&, const Inspector&)> commands{{"report", answerReport},
                                                                                         {"compare", answerCompare},
                                                                                         {"check", answerCheck},
                                                                                         {"learn", answerLearn},
                                                                                         {"names", answerNames}};
    const json parsed = json::parse(request);
    return commands.at(parsed.at("command"))(parsed, Inspector(control));
}

} // namespace ti::native
