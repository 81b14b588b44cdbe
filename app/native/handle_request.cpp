#include "app/native/handle_request.hpp"

#include "app/native/live_model.hpp"
#include "app/native/request.hpp"
#include "app/requests/response.hpp"
#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/user_options.hpp"
#include "core/report/json/json.hpp"
#include "core/report/json/json_values.hpp"
#include "core/rules/file/contract_file.hpp"
#include "core/trace/stored_model.hpp"

namespace ti::native {
namespace {

using nlohmann::json;

/// The call's arguments with its model opened. The last of the inputs is the one that is fed to the model.
cli::Arguments argumentsWithModel(const json& request, ModelCallbacks& callbacks, const Inspector& inspector) {
    cli::Arguments arguments = argumentsOf(request);
    const auto fed = [&] {
        const SourcePtr source = sourceOf(request.at("inputs").back(), inspector, arguments.openOptions());
        const CompareOptions options = arguments.compareOptions();
        return Inspector::inspectQuickly(inspector.load(source, options.keyIn(*source)), options.inspectB);
    };
    if (request.contains("model"))
        arguments.model = modelOf(request["model"], fed, callbacks, inspector);
    return arguments;
}

/// Python's results take `ok` from here, so that it agrees with the exit status of `tinspect`.
std::string resultOf(const cli::Response& response, const json& request) {
    if (request.contains("html"))
        return Inspector::read(response.sources, response.html);
    return lineOf({{"ok", response.isOk}, {"fields", response.jsonWithText()}});
}

std::string handleReport(const json& request, const cli::Arguments& arguments, const Inspector& inspector) {
    const Input input = inputOf(request.at("inputs").at(0), inspector, arguments.openOptions());
    return resultOf(cli::reportOn(input, arguments, inspector), request);
}

std::string handleCompare(const json& request, const cli::Arguments& arguments, const Inspector& inspector) {
    const auto openerOf = [&](const json& input) {
        return [&](const OpenOptions& options) { return inputOf(input, inspector, options); };
    };
    const json& inputs = request.at("inputs");
    const auto [a, b] = Inspector::openPair(openerOf(inputs.at(0)), openerOf(inputs.at(1)), arguments.openOptions(),
                                            arguments.compareOptions());
    return resultOf(cli::compareInputs(a, b, arguments, inspector), request);
}

std::string handleCompareModels(const json& request, ModelCallbacks& callbacks, const Inspector& inspector) {
    const json& models = request.at("models");
    std::optional<Input> input;
    if (!request.at("inputs").empty())
        input = inputOf(request["inputs"][0], inspector, {});
    const cli::Response response = cli::responseFor(
        inspector.compareModels(openerOfModel(models.at(0), callbacks), openerOfModel(models.at(1), callbacks), input));
    // The page is made at once, since making it later would run the models again.
    return lineOf({{"ok", response.isOk}, {"fields", response.jsonWithText()}, {"html", response.html()}});
}

std::string handleAudit(const json& request, const cli::Arguments& arguments, const Inspector& inspector) {
    const cli::Response response = cli::auditResponse(pathIn(request.at("inputs").at(0)), arguments, inspector);
    // The page is made at once, since making it later would take another audit.
    return lineOf({{"ok", response.isOk}, {"fields", response.jsonWithText()}, {"html", response.html()}});
}

/// The fix of the first broken rule that has one.
Json fixOf(const CheckResult& result, const Sample& sample) {
    for (const Finding& broken : result.findings) {
        if (broken.fix.text.empty())
            continue;
        const Dialect dialect = dialectOf(sample.tensor(sample.main()).backend);
        return {{"tensor", broken.tensor}, {"text", broken.fix.text}, {"code", broken.fix.pipeline.code(dialect)}};
    }
    return nullptr;
}

/// The result for a live batch or a file, or one for each file of a folder.
std::string handleCheck(const json& request, const cli::Arguments& /*arguments*/, const Inspector& inspector) {
    Contract contract = Inspector::openContract(configOf(request.at("contract")));
    // These members of a tuple have no rules of their own, and get those that every contract implies.
    for (const json& name : request.value("unnamed", json::array()))
        contract.tensors.emplace_back(printable(name.get<std::string>()));
    const json& input = request.at("inputs").at(0);
    Json results = Json::array();
    if (const std::optional<Path> file = fileOf(input)) {
        FileList files;
        files.add(*file);
        if (files.paths.empty())
            reject("{}: no tensors or images to read ({} skipped)", printable(textOf(*file)), files.skipped);
        inspector.checkFiles(files, contract, {}, {},
                             [&](const CheckResult& one) { results.push_back(checkJson(one)); });
        return lineOf(results);
    }
    const Sample sample(sourceOf(input, inspector));
    const CheckResult result = inspector.check(sample, contract);
    results.push_back(checkJson(result));
    if (const auto main = std::ranges::find_if(result.stats, &ChannelStats::isMain); main != result.stats.end())
        results[0]["images"] = main->tensor;
    results[0]["fix"] = fixOf(result, sample);
    return lineOf(results);
}

std::string handleLearn(const json& request, const cli::Arguments& arguments, const Inspector& inspector) {
    const Choices choices = arguments.inspectOptions().choicesWithHints();
    const json& inputs = request.at("inputs");
    const Contract contract = inspector.learn(std::ssize(inputs), [&](Index number) {
        return std::pair(std::make_shared<const Sample>(sourceOf(inputs[number], inspector)), choices);
    });
    return json{{"text", contractJson(contract)}, {"notes", contract.notes}}.dump();
}

/// Pools the `statistics` of several checked batches. Those with another number of channels than the first are left
/// out.
std::string handlePool(const json& request, const cli::Arguments& /*arguments*/, const Inspector& /*inspector*/) {
    const json& batches = request.at("statistics");
    std::vector<Moments> channels(batches.at(0).at("mean").size());
    for (const json& batch : batches) {
        if (batch.at("mean").size() != channels.size())
            continue;
        const Index count = batch.at("count");
        for (std::size_t c = 0; c < channels.size(); ++c) {
            const double variance = std::pow(batch.at("std").at(c).get<double>(), 2);
            channels[c].merge({.count = count,
                               .mean = batch.at("mean").at(c),
                               .squaredDeviations = variance * static_cast<double>(count)});
        }
    }
    return lineOf(meansAndDeviations(channels));
}

std::string handleNames(const json& request, const cli::Arguments& /*arguments*/, const Inspector& /*inspector*/) {
    const Contract contract = Inspector::openContract(configOf(request.at("contract")));
    json names = json::array();
    for (const TensorRules& rules : contract.tensors)
        names.push_back(rules.name());
    return names.dump();
}

/// Only checks the ids in the options, so that a mistyped one is refused before a long run.
std::string handleValidate(const json& /*request*/, const cli::Arguments& arguments, const Inspector& /*inspector*/) {
    static_cast<void>(arguments.ignoredIds());
    return "";
}

std::string handleExpects(const json& request, const cli::Arguments& /*arguments*/, const Inspector& inspector) {
    return storedModelJson(*tracedModelOf(request.at("of"), inspector));
}

/// What an image file holds, for a trace whose reader may have returned less. Finding a palette takes decoding it.
std::string handleStoredForm(const json& request, const cli::Arguments& /*arguments*/, const Inspector& inspector) {
    const SourcePtr source = sourceOf(request.at("inputs").at(0), inspector);
    const Sample sample(source);
    Json form{{"file_dtype", nameOf(sample.main().dtype)}};
    if (request.at("palette")) {
        const std::optional<ImageFileInfo> file =
            Inspector::read({source}, [&] { return sample.tensor(sample.main()).imageFile; });
        form["file_has_palette"] = file && !file->palette.empty();
    }
    return lineOf(form);
}

OutputKind outputKindIn(const json& request) {
    return parseOutputKind(request.at("kind").get<std::string>());
}

std::string handleWrite(const json& request, const cli::Arguments& /*arguments*/, const Inspector& inspector) {
    std::vector<std::string_view> parts;
    for (const json& part : request.at("parts"))
        parts.emplace_back(std::bit_cast<const char*>(part.at("address").get<std::uintptr_t>()), part.at("size"));
    inspector.save(pathIn(request), outputKindIn(request), parts);
    return "";
}

std::string handleWritable(const json& request, const cli::Arguments& /*arguments*/, const Inspector& inspector) {
    inspector.requireWritable(pathIn(request), outputKindIn(request));
    return "";
}

} // namespace

std::string handleRequest(const std::string& request, ModelCallbacks& callbacks, const Control& control) {
    using Command = std::string (*)(const json&, const cli::Arguments&, const Inspector&);
    const std::map<std::string, Command> commands{
        {"report", handleReport}, {"compare", handleCompare},   {"check", handleCheck},
        {"audit", handleAudit},   {"learn", handleLearn},       {"pool", handlePool},
        {"names", handleNames},   {"validate", handleValidate}, {"expects", handleExpects},
        {"write", handleWrite},   {"writable", handleWritable}, {"stored_form", handleStoredForm}};
    setFrontEnd(FrontEnd::Python);
    const json parsed = json::parse(request);
    const Inspector inspector(control);
    if (parsed.at("command") == "compare_models")
        return handleCompareModels(parsed, callbacks, inspector);
    return commands.at(parsed.at("command"))(parsed, argumentsWithModel(parsed, callbacks, inspector), inspector);
}

} // namespace ti::native
