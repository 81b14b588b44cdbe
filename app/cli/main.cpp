#include "app/cli/commands.hpp"
#include "app/cli/standard_output.hpp"
#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/formats.hpp"
#include "core/platform/mapping.hpp"
#include "core/platform/partial_file.hpp"
#include "core/platform/process.hpp"
#include "core/rules/import/presets.hpp"

#include <CLI/CLI.hpp>

namespace ti::cli {
namespace {

std::string formatsHelp() {
    std::string text = "Formats, chosen by content:\n";
    for (const Format& format : allFormats())
        text += fmt::format("  {:<28}{}\n", format.name, format.extensions);
    return text + fmt::format("  {:<28}{}\n\nExit status: 0 nothing wrong; 1 a fault, mismatch, difference or rejected "
                              "file, or nothing to judge;\n"
                              "2 unreadable input or a usage error.",
                              "headerless dump", kDumpExtensions);
}

void addReadingOptions(CLI::App& command, Arguments& arguments) {
    const std::string group = "Headerless dumps";
    command.add_option("--key", arguments.key, "The entry to read; nested names join with dots");
    command.add_option("--dtype", arguments.dtype, "The element type, or nv12, nv21, i420, yv12, yuyv or uyvy")
        ->group(group);
    command.add_option("--shape", arguments.shape, "The sizes, such as 1,3,224,224; height,width for YUV")
        ->group(group);
    command.add_option("--offset", arguments.offset, "Bytes to skip at the start")
        ->check(CLI::NonNegativeNumber)
        ->group(group);
    command.add_option("--row-stride", arguments.rowStride, "Bytes from one row to the next")
        ->check(CLI::NonNegativeNumber)
        ->group(group);
    command
        .add_option("--plane-height", arguments.planeHeight, "For YUV: the rows of the luma plane, with its padding")
        ->check(CLI::NonNegativeNumber)
        ->group(group);
    command.add_flag("--full-range", arguments.fullRange, "For YUV: luma spans 0..255, as on Android, not 16..235")
        ->group(group);
    command.add_flag("--big-endian", arguments.bigEndian, "The most significant byte comes first")->group(group);
}

void addInterpretationOptions(CLI::App& command, Arguments& arguments) {
    addReadingOptions(command, arguments);
    command.add_option("--layout", arguments.layout, "Read it as HW, HWC, CHW, NHWC or NCHW");
    command.add_flag("--other-memory-order", arguments.otherMemoryOrder,
                     "Read planar memory as interleaved, or the reverse");
    command.add_option("--order", arguments.order, "The stored channel order, if you know it: rgb or bgr");
    CLI::Option* mean =
        command.add_option("--mean", arguments.mean, "Your own mean, in 0..1 or 0..255 units: 0.5,0.4,0.3");
    mean->needs(command.add_option("--std", arguments.deviation, "Your own std, in the same units")->needs(mean));
    command
        .add_option("--expect", arguments.expectations, "KEY=VALUE, for " + joined(ruleNamesFor(UsedIn::Expectations)))
        ->allow_extra_args(false);
    command.add_option("--target", arguments.target, "What it is for: display, training or inference");
}

void addSampleOptions(CLI::App& command, Arguments& arguments) {
    const std::string group = "Kinds and samples";
    command.add_option("--kind", arguments.kind, "What it is: " + joined({kKindNames.begin(), kKindNames.end()}))
        ->group(group);
    command.add_option("--axes", arguments.axes, "What its axes are: batch,time,channel,height,width or NTCHW")
        ->group(group);
    command.add_option("--box-format", arguments.boxFormat, "xyxy, xywh or cxcywh; add ,normalized for 0..1")
        ->group(group);
    command.add_option("--names", arguments.names, "Class names: a text file with one per line, a JSON config or YAML")
        ->group(group);
}

void addIgnoreOption(CLI::App& command, Arguments& arguments) {
    command.add_option("--ignore", arguments.ignored, "Findings that are intended, by id: clipped,duplicate-items")
        ->allow_extra_args(false);
}

void addOutputOptions(CLI::App& command, Arguments& arguments) {
    command.add_flag("--with-text", arguments.withText, "Put the text report into the JSON too, under \"text\"")
        ->needs(command.add_flag("--json", arguments.json, "Print JSON"));
    command.add_option("--html", arguments.html, "Also write a self-contained page for a bug report; - is stdout");
}

void addDialectOption(CLI::App& command, Arguments& arguments) {
    command.add_option("--dialect", arguments.dialect, "The language of the code: numpy, torch, jax or opencv");
}

void addPhotosOption(CLI::App& command, Arguments& arguments) {
    command.add_option("--photo", arguments.photos, "A photo of your own to try the model on too; up to four times")
        ->allow_extra_args(false);
}

void addModelOptions(CLI::App& command, Arguments& arguments) {
    command.add_option("--model", arguments.modelPath,
                       "Check against what this model expects: ONNX, TFLite, weights or a folder");
    addPhotosOption(command, arguments);
}

int run(int argc, char** argv) {
    CLI::App app("Names the preprocessing bug in an image tensor, and gives the one fix.", "tinspect");
    app.set_version_flag("--version", "tinspect " TI_VERSION);
    app.footer(formatsHelp);
    app.require_subcommand(1);
    Arguments arguments;
    int status = kAllWell;
    const auto command = [&](const char* name, const char* purpose, int (*perform)(const Arguments&),
                             int files) -> CLI::App& {
        CLI::App& sub = *app.add_subcommand(name, purpose)->footer("");
        sub.callback([&, perform] {
            if (arguments.modelPath)
                arguments.model = openModelAt(*arguments.modelPath, arguments);
            status = perform(arguments);
        });
        CLI::Option* paths = sub.add_option(std::array{"PATH", "FILE", "A_B"}[files], arguments.paths,
                                            files == 2 ? "The reference, then the suspect" : "What to read");
        if (files > 0)
            paths->expected(files)->required();
        return sub;
    };

    CLI::App& report =
        command("report", "The report block, the findings and the next action; or a trace's steps", reportCommand, 1);
    addInterpretationOptions(report, arguments);
    addSampleOptions(report, arguments);
    addIgnoreOption(report, arguments);
    addOutputOptions(report, arguments);
    addDialectOption(report, arguments);
    report.add_option("--contract", arguments.contract, "Check it against a contract or a model's config too");
    addModelOptions(report, arguments);

    CLI::App& list = command("list", "The tensors in a container", listCommand, 1);
    addReadingOptions(list, arguments);
    list.add_flag("--json", arguments.json, "Print JSON");

    CLI::App& preview = command("preview", "The corrected image, one pixel per element", previewCommand, 1);
    addInterpretationOptions(preview, arguments);
    addSampleOptions(preview, arguments);
    addIgnoreOption(preview, arguments);
    preview.add_option("-o,--output", arguments.output, "The PNG to write, or - for stdout")->required();
    preview.add_option("--index", arguments.index, "The batch item, frame or slice");
    preview.add_flag("--overlay", arguments.overlay, "Draw the sample's boxes, keypoints and masks on it");
    preview.add_option("--bands", arguments.bands, "Three channels to show as red, green and blue: 3,2,1")
        ->delimiter(',')
        ->expected(3);
    preview.add_option("--range", arguments.range,
                       "Black and white: LOW,HIGH, percentile, symmetric, nonzero, soft-tissue, lung, bone or brain");
    preview.add_option("--channel", arguments.channel, "Show one channel");
    preview.add_option("--mode", arguments.mode, "corrected, stored or stretched");
    preview.add_option("--colour-map", arguments.colourMap,
                       "For one channel: grey, viridis, inferno, turbo or diverging");

    CLI::App& exporting = command("export", "The tensor as read, as a .npy file", exportCommand, 1);
    addInterpretationOptions(exporting, arguments);
    exporting.add_option("-o,--output", arguments.output, "The .npy to write, or - for stdout")->required();

    CLI::App& compare = command(
        "compare", "How B differs from A, or where two traces or models diverge; options such as --order describe B",
        compareCommand, 2);
    addInterpretationOptions(compare, arguments);
    addOutputOptions(compare, arguments);
    addDialectOption(compare, arguments);
    addModelOptions(compare, arguments);
    compare.add_option("--input", arguments.inputPath, "What two models are run on: a tensor, a photo or a folder");
    compare.add_option("--key-b", arguments.keyB, "B's entry, if it has another name");
    compare.add_option("--layout-a", arguments.layoutA, "A's layout");
    compare.add_option("--atol", arguments.tolerance.absolute, "The absolute tolerance")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    compare.add_option("--rtol", arguments.tolerance.relative, "The tolerance relative to |A|")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();

    CLI::App& model = command("model", "What input a model was trained on, and the evidence", modelCommand, 1);
    addPhotosOption(model, arguments);
    model.add_flag("--json", arguments.json, "Print JSON");
    addDialectOption(model, arguments);

    CLI::App& contract = command("contract", "Learn a contract from good files, or take it from a model or its config",
                                 contractCommand, 0);
    addPhotosOption(contract, arguments);
    addInterpretationOptions(contract, arguments);
    contract.add_option("--preset", arguments.preset, "Instead of files: " + joined(presetNames()));
    contract.add_option("-o,--output", arguments.output, "The contract to write, or - for stdout")->required();

    CLI::App& check =
        command("check", "Check files, folders or - (paths on stdin) against a contract or a model", checkCommand, 0);
    addReadingOptions(check, arguments);
    check.add_option("--contract", arguments.contract, "A contract or a model's config");
    addModelOptions(check, arguments);
    check.add_flag("--json", arguments.json, "Print one line of JSON for each file");

    CLI::App& audit =
        command("audit", "Check a dataset with its labels: a folder, a YOLO data file or a COCO file", auditCommand, 1);
    addIgnoreOption(audit, arguments);
    addOutputOptions(audit, arguments);
    audit.add_option("--contract", arguments.contract, "Check every file against a contract or a model's config too");
    addModelOptions(audit, arguments);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const bool noCommand = app.get_subcommands().empty();
        reject("{}; see 'tinspect --help'",
               noCommand ? "give a command: report, list, preview, export, compare, model, contract, check or audit"
                         : printable(error.what()));
    }
    return status;
}

} // namespace
} // namespace ti::cli

int main(int argc, char** argv) {
    try {
        ti::Mapping::enable();
        ti::PartialFile::removeOnSignals();
        ti::exitOnClosedPipe(ti::cli::kCannotRead);
        const int status = ti::cli::run(argc, argv);
        ti::cli::flushOutput();
        return status;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tinspect: %s\n", error.what());
        return ti::cli::kCannotRead;
    }
}
