#include "core/model/graph/metadata.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace ti {
namespace {

/// The value of the first of these keys that the metadata has, ignoring case. Empty if it has none of them.
std::string valueAmong(const GraphMetadata& metadata, std::initializer_list<std::string_view> keys) {
    for (const std::string_view wanted : keys)
        for (const auto& [key, value] : metadata)
            if (lowered(key) == wanted)
                return value;
    return "";
}

std::optional<Statement> statedConstants(const GraphMetadata& metadata) {
    const auto numbersAt = [&](std::initializer_list<std::string_view> keys) {
        return joined(split(valueAmong(metadata, keys), "[](), "), ",");
    };
    try {
        const Scaling scaling = parseScaling(numbersAt({"mean", "image_mean"}), numbersAt({"std", "image_std"}));
        return Statement{fmt::format("Its metadata gives {}.", scaling.description()), recipeWith(scaling)};
    } catch (const InputError&) { // These keys are not standardized, so they may hold anything.
        return std::nullopt;
    }
}

} // namespace

std::vector<Statement> statementsIn(const GraphMetadata& metadata) {
    std::vector<Statement> statements;
    if (const std::optional<Statement> constants = statedConstants(metadata))
        statements.push_back(*constants);
    const std::map<std::string, std::string> recipeOfRange{
        {"nominalrange_0_255", "pixels"}, {"normalized_0_1", "unit"}, {"normalized_1_1", "symmetric"}};
    if (const auto found = recipeOfRange.find(lowered(valueAmong(metadata, {"image.nominalpixelrange"})));
        found != recipeOfRange.end()) {
        const Recipe& recipe = recipeNamed(found->second);
        statements.push_back({fmt::format("Its metadata asks for {}.", phraseOf(familyOf(recipe.scaling))), recipe});
    }
    const std::string format = lowered(valueAmong(metadata, {"image.bitmappixelformat"}));
    for (const ChannelOrder order : {ChannelOrder::Rgb, ChannelOrder::Bgr})
        if (format.starts_with(nameOf(order)))
            statements.push_back({fmt::format("Its metadata asks for {}.", titleOf(order)), std::nullopt, order});
    if (valueAmong(metadata, {"author"}) == "Ultralytics")
        statements.push_back({"Its metadata names Ultralytics, whose models take RGB from 0 to 1.", recipeNamed("unit"),
                              ChannelOrder::Rgb});
    return statements;
}

std::shared_ptr<const ClassNames> classNamesIn(const GraphMetadata& metadata) {
    const std::string text = valueAmong(metadata, {"names", "id2label", "labels", "classes", "class_names"});
    try {
        // JSON, and Python's way to print a dict or a list, are both YAML.
        if (text.starts_with('{') || text.starts_with('['))
            return std::make_shared<const ClassNames>(parseClassNames(text, NamesFormat::Yaml));
        const bool isOneLine = text.find('\n') == std::string::npos;
        const std::string lines = isOneLine ? joined(split(text, ","), "\n") : text;
        return std::make_shared<const ClassNames>(parseClassNames(lines, NamesFormat::NamePerLine));
    } catch (const InputError&) { // Classes are then shown by their ids.
        return nullptr;
    }
}

} // namespace ti
