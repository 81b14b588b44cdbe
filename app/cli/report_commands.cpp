#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"

namespace ti::cli {
namespace {

/// Makes the response, writes the page if one is asked for, and only then prints.
int respond(const Arguments& arguments, bool showsProgress, const std::function<Response(const Inspector&)>& work) {
    constexpr Index kPercent = 100;
    ProgressBar bar(kPercent);
    Control control;
    if (showsProgress)
        control.progress = [&](double share) { bar.show(share); };
    const Inspector inspector(control, arguments.inputs());
    const Response response = work(inspector);
    const std::string output = outputOf(response, arguments);
    if (arguments.html)
        inspector.save(pathOf(*arguments.html), OutputKind::Page, response.sources, response.html);
    bar.clear();
    fmt::print(arguments.printed(), "{}", output);
    return response.isOk ? kAllWell : kSomethingWrong;
}

/// A pipe is read on the first call, and its bytes are kept for any later one.
InputOpener openerOf(const std::string& path) {
    return [path, input = std::optional<KeptInput>()](const OpenOptions& options) mutable {
        if (!input)
            input.emplace(pathOf(path));
        return Inspector().openInput(*input, options);
    };
}

} // namespace

std::string outputOf(const Response& response, const Arguments& arguments) {
    if (!arguments.json)
        return response.text();
    return lineOf(arguments.withText ? response.jsonWithText() : response.json()) + "\n";
}

int reportCommand(const Arguments& arguments) {
    const Input input = openerOf(arguments.paths[0])(arguments.openOptions());
    // Only a trace takes long enough to be worth a progress bar.
    return respond(arguments, std::holds_alternative<TraceInput>(input),
                   [&](const Inspector& inspector) { return reportOn(input, arguments, inspector); });
}

int auditCommand(const Arguments& arguments) {
    return respond(arguments, true, [&](const Inspector& inspector) {
        if (arguments.html) // An audit may take minutes, and should not fail after them.
            inspector.requireWritable(pathOf(*arguments.html), OutputKind::Page);
        return auditResponse(pathOf(arguments.paths[0]), arguments, inspector);
    });
}

int compareCommand(const Arguments& arguments) {
    const std::pair<Input, Input> inputs =
        Inspector::openPair(openerOf(arguments.paths[0]), openerOf(arguments.paths[1]), arguments.openOptions(),
                            arguments.compareOptions());
    const bool isSlow =
        std::holds_alternative<TraceInput>(inputs.first) || std::holds_alternative<ModelPathInput>(inputs.first);
    return respond(arguments, isSlow, [&](const Inspector& inspector) {
        return compareInputs(inputs.first, inputs.second, arguments, inspector);
    });
}

} // namespace ti::cli
