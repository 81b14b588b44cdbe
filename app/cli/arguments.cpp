#include "app/cli/arguments.hpp"

namespace ti::cli {

OpenOptions Arguments::openOptions() const {
    DumpSpec dump{{}, shape ? parseShape(*shape) : Shape{}, offset, rowStride, bigEndian};
    if (dtype)
        dump.setType(*dtype);
    return {dump};
}

InspectOptions Arguments::inspectOptions() const {
    InspectOptions options;
    options.otherMemoryOrder = otherMemoryOrder;
    if (layout)
        options.layout = parseLayout(*layout);
    if (order)
        options.order = parseOrder(*order);
    if (target)
        options.target = parseTarget(*target);
    if (mean && deviation)
        options.recipe = parseScaling(*mean, *deviation);
    for (const std::string& expectation : expectations)
        options.expectations.push_back(Expectation::parse(expectation));
    return options;
}

std::optional<Dialect> Arguments::chosenDialect() const {
    return dialect ? std::optional(parseDialect(*dialect)) : std::nullopt;
}

std::vector<Path> Arguments::inputs() const {
    std::vector<Path> files;
    for (const std::string& path : paths)
        files.push_back(pathOf(path));
    if (contract)
        files.push_back(pathOf(*contract));
    return files;
}

} // namespace ti::cli
