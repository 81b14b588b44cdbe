#include "app/requests/arguments.hpp"

#include "core/base/error.hpp"
#include "core/report/json/json.hpp"
#include "core/rules/expectations.hpp"

namespace ti::cli {

OpenOptions Arguments::openOptions() const {
    DumpSpec dump{.shape = shape ? parseShape(*shape) : Shape{},
                  .offset = offset,
                  .rowStride = rowStride,
                  .bigEndian = bigEndian,
                  .planeHeight = planeHeight,
                  .fullRange = fullRange};
    if (dtype)
        dump.setType(*dtype);
    return {dump};
}

InspectOptions Arguments::inspectOptions() const {
    InspectOptions options{.model = model};
    options.choices.otherMemoryOrder = otherMemoryOrder;
    if (layout)
        options.choices.layout = parseLayout(*layout);
    if (kind)
        options.choices.kind = parseKind(*kind);
    if (axes)
        options.choices.axes = Axes::parse(*axes);
    if (boxFormat)
        options.choices.boxFormat = parseBoxFormat(*boxFormat);
    options.choices.classNames = names ? Inspector::openClassNames(KeptInput(pathOf(*names))) : classNames;
    if (order)
        options.choices.order = parseOrder(*order);
    if (target)
        options.target = parseTarget(*target);
    if (mean && deviation)
        options.choices.recipe = parseScaling(*mean, *deviation);
    for (const std::string& expectation : expectations)
        options.expectations.push_back(parseExpectation(expectation));
    return options;
}

CompareOptions Arguments::compareOptions() const {
    CompareOptions options{.keyA = key, .keyB = keyB, .inspectB = inspectOptions(), .tolerance = tolerance};
    options.inspectA.model = model;
    if (layoutA)
        options.inspectA.choices.layout = parseLayout(*layoutA);
    return options;
}

ModelPtr Arguments::openModel(const Path& path, const Inspector& inspector) const {
    ModelOptions options;
    for (const std::string& photo : photos) {
        const SourcePtr source = inspector.open(pathOf(photo));
        const std::optional<ImageView> image = inspector.trialPhotoIn(source);
        if (!image)
            reject("{}: --photo takes the file of a photo, such as a JPEG or PNG", source->name());
        options.photos.push_back(*image);
    }
    return inspector.openModel(path, options);
}

InspectedSample Arguments::inspect(const Inspector& inspector, const SourcePtr& source) const {
    InspectOptions options = inspectOptions();
    if (contract)
        options.contract = std::make_shared<const Contract>(Inspector::openContract(pathOf(*contract)));
    const SamplePtr sample = inspector.load(source, key);
    options.reach = key ? Reach::Entry : Reach::Sample;
    if (sample->entries().size() > 1)
        options.notes.push_back(
            fmt::format("This is '{}', one of {} entries; choose another with --key, or key= in Python.",
                        sample->main().name, sample->entries().size()));
    return inspector.inspect(sample, options);
}

std::optional<Dialect> Arguments::chosenDialect() const {
    return dialect ? std::optional(parseDialect(*dialect)) : std::nullopt;
}

std::string Arguments::outputOf(const std::function<std::string()>& makeJson,
                                const std::function<std::string()>& makeText) const {
    if (!json)
        return makeText();
    return (withText ? ti::withText(makeJson(), makeText()) : makeJson()) + "\n";
}

std::string Arguments::reportOf(const InspectedSample& inspected, const Predictions& predictions,
                                const Inspector& inspector) const {
    const Inspection& inspection = *inspected.inspection;
    const Dialect language = chosenDialect().value_or(dialectOf(inspection.tensor.backend));
    const auto makeJson = [&] {
        const std::string report = reportJson(inspection, language);
        return inspected.model ? reportJsonWith(report, *inspected.model, predictions, language) : report;
    };
    return outputOf(makeJson, [&] { return inspector.reportText(inspected, language, predictions); });
}

std::FILE* Arguments::printed() const {
    return Inspector::isStandardOutput(pathOf(html.value_or(output))) ? stderr : stdout;
}

std::vector<Path> Arguments::inputs() const {
    std::vector<Path> files;
    for (const std::string& path : paths)
        files.push_back(pathOf(path));
    for (const Word& file : {contract, names})
        if (file)
            files.push_back(pathOf(*file));
    for (const std::string& photo : photos)
        files.push_back(pathOf(photo));
    if (model)
        files.insert(files.end(), model->files.begin(), model->files.end());
    return files;
}

Index itemToAskAbout(const Inspection& inspection) {
    const std::vector<Index> items = inspection.itemsOfVerdict();
    return items.empty() ? 0 : items.front();
}

} // namespace ti::cli
