#include "app/cli/commands.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/containers/npy.hpp"
#include "core/io/output_file.hpp"
#include "core/preview/rendition.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/html.hpp"
#include "core/report/inspection_text.hpp"
#include "core/report/json.hpp"

namespace ti::cli {
namespace {

Source openFirst(const Arguments& arguments) {
    return Source::open(pathOf(arguments.paths[0]), arguments.openOptions());
}

Inspection inspectEntry(const Source& source, const Entry& entry, const InspectOptions& options) {
    Tensor tensor = source.load(entry);
    if (source.entries().size() > 1)
        tensor.notes.insert(tensor.notes.begin(),
                            fmt::format("This is '{}', one of {} entries; choose another with --key.", entry.name,
                                        source.entries().size()));
    return naming(source.name(), [&] { return inspect(tensor, options); });
}

PreviewMode parseMode(const std::string& name) {
    if (name != "corrected" && name != "stored" && name != "stretched")
        reject("unknown mode '{}'; use corrected, stored or stretched", printable(name));
    return name == "corrected" ? PreviewMode::Corrected
           : name == "stored"  ? PreviewMode::AsStored
                               : PreviewMode::Stretched;
}

std::string outputOf(const Arguments& arguments, const std::string& json, const std::string& text) {
    return !arguments.json ? text : (arguments.withText ? withText(json, text) : json) + "\n";
}

} // namespace

int reportCommand(const Arguments& arguments) {
    InspectOptions options = arguments.inspectOptions();
    const auto contract = arguments.contract ? std::optional(loadContract(pathOf(*arguments.contract))) : std::nullopt;
    const Source source = openFirst(arguments);
    const Entry& entry = source.choose(arguments.key);
    Inspection inspection =
        inspectEntry(source, entry, contract ? withContract(options, *contract, source, entry, entry.name) : options);
    if (contract) {
        const CheckResult result = check(source, *contract, entry.name);
        if (!result.reason.empty())
            throw InputError(result.reason);
        addCheck(inspection, result, entry);
    }
    const Dialect dialect = arguments.chosenDialect().value_or(dialectOf(inspection.tensor.backend));
    const std::string output = outputOf(arguments, arguments.json ? reportJson(inspection, dialect) : "",
                                        !arguments.json || arguments.withText ? reportText(inspection, dialect) : "");
    const std::string page = arguments.html ? reportHtml(inspection, source.name()) : "";
    source.requireUndisturbed();
    if (arguments.html)
        writeAtomically(pathOf(*arguments.html), {page}, arguments.inputs());
    fmt::print("{}", output);
    return inspection.isWrong() ? kSomethingWrong : kAllWell;
}

int listCommand(const Arguments& arguments) {
    const Source source = openFirst(arguments);
    if (arguments.json) {
        fmt::print("{}\n", entriesJson(source));
        return kAllWell;
    }
    constexpr std::size_t kWidestColumn = 60;
    const auto label = [](const Entry& entry) { return entry.name.empty() ? "(unnamed)" : entry.name; };
    const std::size_t width = std::min(
        label(std::ranges::max(source.entries(), {}, [&](const Entry& entry) { return label(entry).size(); })).size(),
        kWidestColumn);
    for (const Entry& entry : source.entries()) {
        const std::string facts = fmt::format("{:<9} {}{}", nameOf(entry.dtype), shapeText(entry.shape),
                                              entry.device ? "  " + *entry.device : "");
        fmt::print("{:<{}}  {}\n", label(entry), width, entry.problem.empty() ? facts : "unreadable: " + entry.problem);
    }
    const std::vector<DumpSpec>& readings = source.dumpReadings();
    for (std::size_t at = 1; at < readings.size(); ++at)
        fmt::print("{:<{}}  {}\n", "or", width, readings[at].description());
    return kAllWell;
}

int previewCommand(const Arguments& arguments) {
    const PreviewOptions how{parseMode(arguments.mode), arguments.channel, parseColourMap(arguments.colourMap)};
    const Source source = openFirst(arguments);
    const Inspection inspection = inspectEntry(source, source.choose(arguments.key), arguments.inspectOptions());
    const Rendition rendition = naming(source.name(), [&] { return renditionOf(inspection, arguments.index, how); });
    const std::string png = rendition.png();
    source.requireUndisturbed();
    writeAtomically(pathOf(arguments.output), {png}, arguments.inputs());
    fmt::print("{}: {}\n", printable(arguments.output),
               rendition.captions.empty() ? "no correction needed" : joined(rendition.captions, "; "));
    if (inspection.isWrong())
        fmt::print("{}\n", inspection.verdict());
    return inspection.isWrong() ? kSomethingWrong : kAllWell;
}

int exportCommand(const Arguments& arguments) {
    const InspectOptions options = arguments.inspectOptions();
    const Source source = openFirst(arguments);
    Tensor tensor = source.load(source.choose(arguments.key));
    if (options.otherMemoryOrder)
        tensor =
            withOtherMemoryOrder(tensor, naming(source.name(), [&] { return readLayout(tensor, options); }).shownAs);
    OutputFile file(pathOf(arguments.output), arguments.inputs());
    writeNpy(tensor, file, {});
    source.requireUndisturbed();
    file.commit();
    fmt::print("{}: {}\n", printable(arguments.output), shapeText(tensor.shape));
    for (const std::string& note : tensor.notes)
        fmt::print("note: {}\n", note);
    return kAllWell;
}

int compareCommand(const Arguments& arguments) {
    CompareOptions options{arguments.key, arguments.keyB, {}, arguments.inspectOptions(), arguments.tolerance};
    if (arguments.layoutA)
        options.inspectA.layout = parseLayout(*arguments.layoutA);
    const auto dialect = arguments.chosenDialect();
    const auto [a, b] =
        openPair(pathOf(arguments.paths[0]), pathOf(arguments.paths[1]), arguments.openOptions(), options);

    std::vector<std::string> jsonOfEntries;
    std::string overview;
    EntryComparison worst;
    std::size_t worstAt = 0;
    std::size_t count = 0;
    compareSources(a, b, options, [&](EntryComparison result) {
        if (arguments.json)
            jsonOfEntries.push_back(comparisonJson(result, dialect));
        overview += fmt::format("{:<10} {}: {}\n", nameOf(result.verdict()), result.name,
                                result.comparison ? result.comparison->summary : result.problem);
        if (count == 0 || result.verdict() > worst.verdict()) {
            worst = std::move(result);
            worstAt = count;
        }
        ++count;
    });
    std::string text = worst.comparison
                           ? comparisonText(*worst.comparison, dialect)
                           : "next: Give both files the same readable entries, or compare one with --key.\n";
    if (count > 1)
        text = fmt::format("{}\nThe worst is '{}'.\n{}", overview, worst.name, text);
    const std::string json = !arguments.json ? ""
                             : count > 1     ? containerComparisonJson(jsonOfEntries, worstAt)
                                             : jsonOfEntries[0];
    if (arguments.html && !worst.comparison)
        reject("no page can be made for '{}': {}; choose an entry with --key", worst.name, worst.problem);
    const std::string page =
        arguments.html && worst.comparison ? comparisonHtml(*worst.comparison, a.name(), b.name()) : "";
    a.requireUndisturbed();
    b.requireUndisturbed();
    if (arguments.html)
        writeAtomically(pathOf(*arguments.html), {page}, arguments.inputs());
    fmt::print("{}", outputOf(arguments, json, text));
    return worst.verdict() >= Verdict::Explained ? kSomethingWrong : kAllWell;
}

} // namespace ti::cli
