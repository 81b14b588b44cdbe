#include "app/cli/arguments.hpp"

#include "core/report/json.hpp"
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
    InspectOptions options;
    options.choices.otherMemoryOrder = otherMemoryOrder;
    if (layout)
        options.choices.layout = parseLayout(*layout);
    if (kind)
        options.choices.kind = parseKind(*kind);
    if (axes)
        options.choices.axes = Axes::parse(*axes);
    if (boxFormat)
        options.choices.boxFormat = parseBoxFormat(*boxFormat);
    if (names)
        options.choices.classNames = Inspector::openClassNames(KeptInput(pathOf(*names)));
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

std::optional<Dialect> Arguments::chosenDialect() const {
    return dialect ? std::optional(parseDialect(*dialect)) : std::nullopt;
}

std::string Arguments::outputOf(const std::function<std::string()>& makeJson,
                                const std::function<std::string()>& makeText) const {
    if (!json)
        return makeText();
    return (withText ? ti::withText(makeJson(), makeText()) : makeJson()) + "\n";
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
    return files;
}

} // namespace ti::cli
