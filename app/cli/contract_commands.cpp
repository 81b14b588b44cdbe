#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/cli/standard_output.hpp"
#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/report/check_text.hpp"
#include "core/report/json/json.hpp"
#include "core/rules/file/contract_file.hpp"
#include "core/rules/import/presets.hpp"

#include <iostream>
#include <map>

namespace ti::cli {
namespace {

FileList filesOf(const Arguments& arguments) {
    FileList files;
    for (const std::string& path : arguments.paths) {
        if (path != "-") {
            // A mistyped argument is a usage error, whereas a file that vanished from a list is just one rejected file.
            if (std::error_code error; !std::filesystem::exists(pathOf(path), error))
                reject("{}: no such file or folder", printable(path));
            files.add(pathOf(path));
            continue;
        }
        for (std::string line; std::getline(std::cin, line);)
            if (!trimmed(line).empty())
                files.add(pathOf(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0))));
    }
    if (files.paths.empty())
        reject("{}: no tensors or images to read ({} skipped)",
               arguments.paths.empty() ? "no path given" : printable(joined(arguments.paths)), files.skipped);
    return files;
}

Contract learnFrom(const std::vector<KeptInput>& inputs, const Arguments& arguments) {
    const Inspector inspector;
    return inspector.learn(std::ssize(inputs), [&](Index number) {
        const SourcePtr source = inspector.open(inputs[number], arguments.openOptions());
        return std::pair(std::make_shared<const Sample>(source, arguments.key),
                         arguments.inspectOptions().choicesWithHints());
    });
}

/// The contract, with the files that it came from.
std::pair<Contract, std::vector<Path>> contractFor(const Arguments& arguments) {
    if (arguments.preset)
        return {presetNamed(*arguments.preset), {}};
    if (arguments.paths.size() == 1 && arguments.paths[0] != "-") {
        const KeptInput only(pathOf(arguments.paths[0]));
        const Input input = Inspector().openInput(only, arguments.openOptions());
        if (std::holds_alternative<ModelPathInput>(input) || std::holds_alternative<CheckpointInput>(input)) {
            const ModelPtr model = openModelAt(arguments.paths[0], arguments);
            return {contractOf(*model), model->files};
        }
        if (std::holds_alternative<ConfigInput>(input))
            return {Inspector::openContract(only), {only.path()}};
        if (!std::holds_alternative<FolderInput>(input))
            return {learnFrom({only}, arguments), {only.path()}};
    }
    std::vector<Path> paths;
    std::vector<KeptInput> inputs; // Learning reads each example more than once.
    for (const FileList files = filesOf(arguments); const std::string& path : files.paths) {
        paths.push_back(pathOf(path));
        inputs.emplace_back(paths.back());
    }
    return {learnFrom(inputs, arguments), paths};
}

Contract contractToCheck(const Arguments& arguments) {
    if (!arguments.contract && !arguments.model)
        reject("give --contract or --model; see 'tinspect --help'");
    if (arguments.contract && arguments.model)
        reject("give either --contract or --model, not both");
    if (arguments.contract)
        return Inspector::openContract(pathOf(*arguments.contract));
    Contract contract = contractOf(*arguments.model);
    for (const std::string& note : contract.notes)
        fmt::print(stderr, "note: {}\n", note);
    return contract;
}

} // namespace

int contractCommand(const Arguments& arguments) {
    if (arguments.preset && !arguments.paths.empty())
        reject("give either --preset or files, not both");
    const auto [contract, paths] = contractFor(arguments);
    Inspector({}, paths).saveContract(pathOf(arguments.output), contract);
    if (arguments.printed() == stdout)
        fmt::print("{}", contractJson(contract));
    for (const std::string& note : contract.notes)
        fmt::print(arguments.printed(), "note: {}\n", note);
    return kAllWell;
}

int checkCommand(const Arguments& arguments) {
    const Contract contract = contractToCheck(arguments);
    const OpenOptions options = arguments.openOptions();
    const FileList files = filesOf(arguments);
    ProgressBar bar(std::ssize(files.paths));
    std::map<std::string, Index> uncheckedRules;
    const auto print = [&](const CheckResult& result) {
        for (const CheckRecord& record : result.coverage.records)
            if (record.status == CheckStatus::Skipped)
                ++uncheckedRules[fmt::format("the {} rule{}, because {}", nameOf(record.check),
                                             record.tensor.empty() ? "" : " of '" + record.tensor + "'",
                                             record.reason)];
        const std::string text = arguments.json ? lineOf(checkJson(result)) + "\n" : checkText(result);
        if (text.empty())
            return;
        bar.clear();
        // Whole lines at once, so that several runs can append to one file.
        fmt::print("{}", text);
        flushOutput();
    };
    const Inspector inspector({.progress = [&](double share) { bar.show(share); }});
    const CheckTotals totals = inspector.checkFiles(files, contract, options, arguments.key, print);
    bar.clear();
    std::FILE* summary = arguments.json ? stderr : stdout;
    for (const auto& [rule, count] : uncheckedRules)
        fmt::print(summary, "unchecked in {}: {}\n", counted(count, "file"), rule);
    fmt::print(summary, "{}{}\n", statisticsText(totals), totalsText(totals));
    return totals.failed + totals.rejected > 0 ? kSomethingWrong : kAllWell;
}

} // namespace ti::cli
