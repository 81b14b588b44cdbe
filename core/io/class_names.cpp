#include "core/io/class_names.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/io/json_text.hpp"
#include "core/io/yaml_names.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace ti {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kAfterId = ":, \t";

/// A name, ImageNet's [wnid, name] or COCO's {"id": 1, "name": "person"}.
std::optional<std::string> jsonClassName(const nlohmann::json& value) {
    if (value.is_string())
        return value.get<std::string>();
    if (value.is_array() && value.size() == 2 && value[0].is_string() && value[1].is_string())
        return value[1].get<std::string>();
    if (value.contains("name") && value["name"].is_string())
        return value["name"].get<std::string>();
    return std::nullopt;
}

/// From a list, or an object whose keys are ids. Empty unless every member names a class.
ClassNames jsonMembersAsNames(const nlohmann::json& members) {
    ClassNames names;
    if (!members.is_structured())
        return names;
    for (const auto& [key, value] : members.items()) { // A list's keys are its positions.
        const bool hasId = value.contains("id") && value["id"].is_number_integer();
        const std::optional<Index> id = hasId && members.is_array() ? value["id"].get<Index>() : parseInteger(key);
        const std::optional<std::string> name = jsonClassName(value);
        if (!id || !name)
            return {};
        names[*id] = *name;
    }
    return names;
}

ClassNames jsonNames(std::string_view text) {
    requireModestJson(text);
    const auto root = nlohmann::json::parse(text, nullptr, false, true); // Comments are allowed.
    if (root.is_discarded())
        reject("it is not valid JSON");
    for (const char* key : {"id2label", "label_names", "categories", "names"})
        if (root.contains(key))
            if (ClassNames names = jsonMembersAsNames(root[key]); !names.empty())
                return names;
    ClassNames names = jsonMembersAsNames(root);
    if (names.empty())
        reject("this JSON names no class: it is no list of names, and has no id2label, label_names, categories or "
               "names");
    return names;
}

/// "[background]" on a line of its own is a name.
bool startsLikeJson(std::string_view text) {
    const std::string_view firstLine = trimmed(text.substr(0, text.find_first_of("\r\n")));
    const bool isBracketedName = firstLine.ends_with(']') && firstLine.find_first_of("\"',") == std::string_view::npos;
    return text.starts_with('{') || (text.starts_with('[') && !isBracketedName);
}

/// Whether a line starts with the key `names`.
bool hasNamesKey(std::string_view text) {
    return text.starts_with("names:") || text.find("\nnames:") != std::string_view::npos;
}

/// What follows the digits that start a text and their separator. Empty if the text does not start so.
std::string_view afterNumber(std::string_view text) {
    const std::size_t end = text.find_first_not_of(kDigits);
    if (end == 0 || end == std::string_view::npos || kAfterId.find(text[end]) == std::string_view::npos)
        return {};
    return text.substr(std::min(text.find_first_not_of(kAfterId, end), text.size()));
}

/// "n01440764 tench, Tinca tinca" gives "tench", and any other line itself.
std::string_view withoutSynset(std::string_view line) {
    constexpr std::size_t kWordNetIdLength = 9;
    const bool hasId = line.starts_with('n') && line.find_first_not_of(kDigits, 1) == kWordNetIdLength;
    const std::string_view synonyms = hasId ? afterNumber(line.substr(1)) : "";
    return synonyms.empty() ? line : synonyms.substr(0, synonyms.find(','));
}

/// By line number, without the blank ones.
ClassNames numberedLines(std::string_view text) {
    ClassNames lines;
    for (Index number = 0; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        if (const std::string_view line = trimmed(text.substr(0, end)); !line.empty())
            lines[number] = withoutSynset(line);
        if (std::ssize(lines) > limits::kEntries)
            reject("more than the limit of {} classes", limits::kEntries);
        const std::size_t breakLength = text.substr(end).starts_with("\r\n") ? 2 : 1;
        text.remove_prefix(std::min(end + breakLength, text.size()));
    }
    return lines;
}

/// Such as YAML's "train: images/train".
bool isSetting(std::string_view line) {
    const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    return end > 0 && end != std::string_view::npos && (line.substr(end) == ":" || line.substr(end, 2) == ": ");
}

ClassNames lineNames(std::string_view text) {
    ClassNames lines = numberedLines(text);
    ClassNames byOwnId;
    Index settings = 0;
    Index comments = 0;
    for (const auto& [number, line] : lines) {
        const std::optional<Index> id = parseInteger(line.substr(0, line.find_first_not_of(kDigits)));
        if (id && !afterNumber(line).empty())
            byOwnId[*id] = withoutSynset(afterNumber(line));
        settings += isSetting(line) ? 1 : 0;
        comments += line.starts_with('#') ? 1 : 0;
    }
    if (2 * settings > std::ssize(lines) - comments)
        reject("its lines are settings, and no class names; YAML needs a top-level 'names'");
    return byOwnId.size() == lines.size() ? byOwnId : lines;
}

ClassNames namesAsWritten(std::string_view text, NamesFormat format) {
    if (format == NamesFormat::Json)
        return jsonNames(text);
    return format == NamesFormat::Yaml ? yamlNames(text) : lineNames(text);
}

} // namespace

NamesFormat namesFormatOf(std::string_view extension, std::string_view bytes) {
    if (extension == ".json")
        return NamesFormat::Json;
    if (extension == ".yaml" || extension == ".yml")
        return NamesFormat::Yaml;
    const std::string_view text = trimmed(utf8TextOf(bytes));
    if (startsLikeJson(text))
        return NamesFormat::Json;
    return hasNamesKey(text) ? NamesFormat::Yaml : NamesFormat::NamePerLine;
}

ClassNames parseClassNames(std::string_view bytes, NamesFormat format) {
    if (std::ssize(bytes) > limits::kConfigBytes)
        reject("{} bytes, over the limit of {} for class names", bytes.size(), limits::kConfigBytes);
    ClassNames names;
    for (const auto& [id, name] : namesAsWritten(utf8TextOf(bytes), format))
        if (!trimmed(name).empty())
            names[id] = printable(trimmed(name).substr(0, limits::kNameBytes));
    if (names.empty())
        reject("it names no class");
    return names;
}

} // namespace ti
