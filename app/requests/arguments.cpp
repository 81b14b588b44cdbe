#include "app/requests/arguments.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/base/user_options.hpp"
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
    return {.dump = dump, .namesEntry = key.has_value()};
}

InspectOptions Arguments::inspectOptions() const {
    InspectOptions options{.model = model, .ignored = ignoredIds()};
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

std::shared_ptr<const Contract> Arguments::openContract() const {
    return contract ? std::make_shared<const Contract>(Inspector::openContract(pathOf(*contract))) : givenContract;
}

InspectedSample Arguments::inspect(const Inspector& inspector, const SourcePtr& source) const {
    InspectOptions options = inspectOptions();
    options.contract = openContract();
    const SamplePtr sample = inspector.load(source, key);
    options.reach = key ? Reach::Entry : Reach::Sample;
    if (sample->entries().size() > 1)
        options.notes.push_back(fmt::format("This is '{}', one of {} entries; choose another with {}.",
                                            sample->main().name, sample->entries().size(),
                                            optionText(UserOption::Key)));
    return inspector.inspect(sample, options);
}

Traced Arguments::judgeTrace(const Inspector& inspector, const SourcePtr& source) const {
    if (model || contract || givenContract || !expectations.empty())
        reject("{}: a trace is checked against the model that it fed; to check one step, such as step.3, against "
               "anything else, choose it with {}",
               source->name(), optionText(UserOption::Key));
    return inspector.judge(source, ignoredIds());
}

IgnoredIds Arguments::ignoredIds() const {
    IgnoredIds ids;
    for (const std::string& list : ignored)
        for (const std::string& id : split(list, ", "))
            ids.insert(parseFindingId(id));
    return ids;
}

std::optional<Dialect> Arguments::chosenDialect() const {
    return dialect ? std::optional(parseDialect(*dialect)) : std::nullopt;
}

std::FILE* Arguments::printed() const {
    return Inspector::isStandardOutput(pathOf(html.value_or(output))) ? stderr : stdout;
}

std::vector<Path> Arguments::inputs() const {
    std::vector<Path> files;
    for (const std::string& path : paths)
        files.push_back(pathOf(path));
    for (const Word& file : {contract, names, inputPath})
        if (file)
            files.push_back(pathOf(*file));
    for (const std::string& photo : photos)
        files.push_back(pathOf(photo));
    if (model)
        files.insert(files.end(), model->files.begin(), model->files.end());
    return files;
}

} // namespace ti::cli
