#include "app/cli/commands.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/render/contact_sheet.hpp"
#include "core/render/rendition.hpp"
#include "core/report/inspection_text.hpp"
#include "core/report/json/json.hpp"
#include "core/report/listing_text.hpp"

namespace ti::cli {
namespace {

SourcePtr openFirst(const Inspector& inspector, const Arguments& arguments) {
    return inspector.open(pathOf(arguments.paths[0]), arguments.openOptions());
}

InspectedSample inspectFirst(const Inspector& inspector, const Arguments& arguments) {
    return arguments.inspect(inspector, openFirst(inspector, arguments));
}

} // namespace

int listCommand(const Arguments& arguments) {
    const SourcePtr source = openFirst(Inspector(), arguments);
    fmt::print("{}",
               outputOf({.text = [&] { return entriesText(*source); }, .json = [&] { return entriesJson(*source); }},
                        arguments));
    return kAllWell;
}

int previewCommand(const Arguments& arguments) {
    PreviewOptions how{parsePreviewMode(arguments.mode), arguments.channel, parseColourMap(arguments.colourMap)};
    if (!arguments.bands.empty())
        how.bands = {arguments.bands[0], arguments.bands[1], arguments.bands[2]};
    const Inspector inspector({}, arguments.inputs());
    const InspectedSample inspected = inspectFirst(inspector, arguments);
    const Inspection& inspection = *inspected.inspection;
    const Rendition rendition = naming(inspected.sample->source().name(), [&] {
        if (arguments.range)
            how.range = parseDisplayRange(*arguments.range, inspection.view);
        return renditionOf(inspection, arguments.index, how);
    });
    inspector.save(pathOf(arguments.output), OutputKind::Image, inspected.sources(), [&] {
        return pngOf(arguments.overlay ? annotated(rendition, inspection, arguments.index) : Layers{rendition});
    });
    fmt::print(arguments.printed(), "{}: {}\n", printable(arguments.output),
               rendition.captions.empty() ? "no correction needed" : rendition.captionText());
    if (arguments.overlay && !inspection.annotations->hasOverlay())
        fmt::print(arguments.printed(), "No boxes, keypoints or masks belong to this image.\n");
    if (!isOk(inspection.outcome()))
        fmt::print(arguments.printed(), "{}\n", verdictText(inspection));
    return isOk(inspection.outcome()) ? kAllWell : kSomethingWrong;
}

int exportCommand(const Arguments& arguments) {
    const Choices choices = arguments.inspectOptions().choicesWithHints();
    const Inspector inspector({}, arguments.inputs());
    const SamplePtr sample = inspector.load(openFirst(inspector, arguments), arguments.key);
    const Tensor saved = inspector.saveNpy(pathOf(arguments.output), *sample, choices);
    fmt::print(arguments.printed(), "{}: {}\n", printable(arguments.output), shapeText(saved.shape));
    for (const std::string& note : saved.notes)
        fmt::print(arguments.printed(), "note: {}\n", note);
    return kAllWell;
}

} // namespace ti::cli
