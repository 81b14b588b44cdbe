#include "core/io/yaml_names.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"

#include <yaml-cpp/yaml.h>

namespace ti {
namespace {

std::string yamlNameOf(const YAML::Node& name, Index id) {
    if (!name.IsScalar())
        reject("the name of class {} is empty or is no text; put it in quotes", id);
    // The name is truncated because a YAML alias of a few bytes can repeat a text of any length.
    return name.Scalar().substr(0, limits::kNameBytes);
}

ClassNames yamlListAsNames(const YAML::Node& list) {
    ClassNames names;
    for (Index id = 0; const YAML::Node& name : list) {
        names[id] = yamlNameOf(name, id);
        ++id;
    }
    return names;
}

ClassNames yamlMapAsNames(const YAML::Node& map) {
    ClassNames names;
    for (const auto& member : map) {
        const std::optional<Index> id = parseInteger(member.first.Scalar());
        if (!id)
            reject("this YAML names no class: it has no top-level 'names' with a list, or with a map from id to name");
        if (!names.emplace(*id, yamlNameOf(member.second, *id)).second)
            reject("class {} is named twice", *id);
    }
    return names;
}

} // namespace

ClassNames yamlNames(std::string_view text) {
    if (std::ssize(text) > limits::kYamlBytes)
        reject("{} bytes, over the limit of {} for YAML", text.size(), limits::kYamlBytes);
    try {
        const YAML::Node root = YAML::Load(std::string(text));
        const YAML::Node names = root.IsMap() && root["names"] ? root["names"] : root;
        if (std::cmp_greater(names.size(), limits::kEntries))
            reject("more than the limit of {} classes", limits::kEntries);
        return names.IsMap() ? yamlMapAsNames(names) : yamlListAsNames(names);
    } catch (const YAML::Exception& error) {
        reject("not valid YAML at line {}: {}", error.mark.line + 1, printable(error.msg));
    }
}

} // namespace ti
