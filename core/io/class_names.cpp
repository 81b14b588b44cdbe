#include "core/io/class_names.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/json_text.hpp"
#include "core/io/yaml_names.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace ti {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kAfterId = ":,; \t";
constexpr std::string_view kColumnSeparators = ",;\t";

/// Accepts a plain string, ImageNet's [wnid, name] or COCO's {"id": 1, "name": "person"}.
std::optional<std::string> jsonClassName(const nlohmann::json& value) {
    if (value.is_string())
        return value.get<std::string>();
    if (value.is_array() && value.size() == 2 && value[0].is_string() && value[1].is_string())
        return value[1].get<std::string>();
    if (value.contains("name") && value["name"].is_string())
        return value["name"].get<std::string>();
    return std::nullopt;
}

/// Reads a list, or an object whose keys are ids. The result is empty unless every member names a class.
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

/// Reads torchvision's `class_to_idx`. The result is empty unless the values are the ids from 0 up, each used once.
ClassNames jsonKeysAsNames(const nlohmann::json& members) {
    ClassNames names;
    if (!members.is_object())
        return names;
    for (const auto& [name, id] : members.items())
        if (id.is_number_unsigned() && id.get<std::size_t>() < members.size())
            names[id.get<Index>()] = name;
    return names.size() == members.size() ? names : ClassNames{};
}

ClassNames jsonNames(std::string_view text) {
    requireJsonWithinLimits(text);
    const auto root = nlohmann::json::parse(text, nullptr, false, true); // Comments are allowed.
    if (root.is_discarded())
        reject("it is not valid JSON");
    for (const char* key : {"id2label", "label_names", "categories", "names"})
        if (root.contains(key))
            if (ClassNames names = jsonMembersAsNames(root[key]); !names.empty())
                return names;
    ClassNames names = jsonMembersAsNames(root);
    if (names.empty())
        names = jsonKeysAsNames(root);
    if (names.empty())
        reject("this JSON names no class: it is not a list of names, and has no id2label, label_names, categories or "
               "names");
    return names;
}

/// A first line such as "[background]" is a class name, not JSON.
bool startsLikeJson(std::string_view text) {
    const std::string_view firstLine = trimmed(text.substr(0, text.find_first_of("\r\n")));
    const bool isBracketedName = firstLine.ends_with(']') && firstLine.find_first_of("\"',") == std::string_view::npos;
    return text.starts_with('{') || (text.starts_with('[') && !isBracketedName);
}

/// A list or dict of names as Python prints it is valid YAML, but not valid JSON.
bool startsLikePython(std::string_view text) {
    const std::string_view inside = trimmed(text.substr(1));
    return inside.starts_with('\'') || (text.starts_with('{') && inside.find_first_of(kDigits) == 0);
}

/// Whether a line starts with the key `names`.
bool hasNamesKey(std::string_view text) {
    return text.starts_with("names:") || text.find("\nnames:") != std::string_view::npos;
}

/// The text after a leading number and its separator. The result is empty if the text does not start with both.
std::string_view afterNumber(std::string_view text) {
    const std::size_t end = text.find_first_not_of(kDigits);
    if (end == 0 || end == std::string_view::npos || kAfterId.find(text[end]) == std::string_view::npos)
        return {};
    return text.substr(std::min(text.find_first_not_of(kAfterId, end), text.size()));
}

/// Turns "n01440764 tench, Tinca tinca" into "tench". A line without a WordNet id is returned unchanged.
std::string_view withoutSynset(std::string_view line) {
    constexpr std::size_t kWordNetIdLength = 9;
    const bool hasId = line.starts_with('n') && line.find_first_not_of(kDigits, 1) == kWordNetIdLength;
    const std::string_view synonyms = hasId ? afterNumber(line.substr(1)) : "";
    return synonyms.empty() ? line : synonyms.substr(0, synonyms.find(','));
}

/// The non-blank lines, keyed by line number. Comment lines are not counted. A lone "#" is a class name, as in an
/// alphabet.
ClassNames numberedLines(std::string_view text) {
    ClassNames lines;
    for (Index number = 0; !text.empty();) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = trimmed(text.substr(0, end));
        const std::size_t breakLength = text.substr(end).starts_with("\r\n") ? 2 : 1;
        text.remove_prefix(std::min(end + breakLength, text.size()));
        if (line.starts_with("# "))
            continue;
        if (!line.empty())
            lines[number] = withoutSynset(line);
        if (std::ssize(lines) > limits::kEntries)
            reject("more than the limit of {} classes", limits::kEntries);
        ++number;
    }
    return lines;
}

/// Whether the line is a config setting, such as YAML's "train: images/train" or protobuf's "item {".
bool isSetting(std::string_view line) {
    const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    if (end == 0 || end == std::string_view::npos)
        return false;
    const std::string_view rest = line.substr(end);
    return rest == ":" || rest.starts_with(": ") || rest == " {";
}

std::string_view withoutQuotes(std::string_view name) {
    const bool isQuoted = name.size() > 2 && name.starts_with('"') && name.ends_with('"');
    return isQuoted ? name.substr(1, name.size() - 2) : name;
}

/// A leading number that is followed only by a space may be part of the name, as in "30 km/h" or "2 euro", and not an
/// id.
bool areIdsBeforeNames(const ClassNames& names) {
    std::set<std::string_view> distinct;
    for (const auto& [id, name] : names)
        distinct.insert(name);
    return (names.contains(0) || names.contains(1)) && distinct.size() == names.size();
}

/// The names, keyed by the id that starts each line. The result is empty unless every line except a table's header
/// starts with a unique id.
ClassNames namesByLeadingId(const ClassNames& lines) {
    ClassNames names;
    std::size_t headers = 0;
    bool hasOnlySpaces = true;
    for (const auto& [number, line] : lines) {
        const std::size_t idLength = line.find_first_not_of(kDigits);
        const std::optional<Index> id = parseInteger(line.substr(0, idLength));
        if (id && !afterNumber(line).empty()) {
            names[*id] = withoutSynset(withoutQuotes(afterNumber(line)));
            hasOnlySpaces = hasOnlySpaces && line[idLength] == ' ';
        } else if (number == 0 && line.find_first_of(kColumnSeparators) != std::string::npos) {
            headers = 1;
        }
    }
    const bool haveIds = names.size() + headers == lines.size() && (!hasOnlySpaces || areIdsBeforeNames(names));
    return haveIds ? names : ClassNames{};
}

ClassNames lineNames(std::string_view text) {
    const ClassNames lines = numberedLines(text);
    if (2 * std::ranges::count_if(lines, isSetting, &ClassNames::value_type::second) > std::ssize(lines))
        reject("its lines are settings, not class names; YAML needs a top-level 'names'");
    const ClassNames byLeadingId = namesByLeadingId(lines);
    return byLeadingId.empty() ? lines : byLeadingId;
}

/// Accepts one column of names, or an id and a name. Any other table is rejected, because its whole rows would be taken
/// as names.
ClassNames tableNames(std::string_view text) {
    const ClassNames rows = numberedLines(text);
    const auto separatorsIn = [](std::string_view row) {
        Index count = 0;
        bool isQuoted = false;
        for (const char letter : row) {
            isQuoted = isQuoted != (letter == '"');
            if (!isQuoted && kColumnSeparators.find(letter) != std::string_view::npos)
                ++count;
        }
        return count;
    };
    Index mostSeparators = 0;
    for (const auto& [number, row] : rows)
        mostSeparators = std::max(mostSeparators, separatorsIn(row));
    if (mostSeparators == 0)
        return lineNames(text);
    ClassNames names = namesByLeadingId(rows);
    if (names.empty() || mostSeparators > 1)
        reject(
            "a table must have just two columns, a whole id and then the name, as in 0,cat, under at most one header");
    return names;
}

ClassNames namesAsWritten(std::string_view text, NamesFormat format) {
    if (format == NamesFormat::Json)
        return jsonNames(text);
    if (format == NamesFormat::Table)
        return tableNames(text);
    return format == NamesFormat::Yaml ? yamlNames(text) : lineNames(text);
}

} // namespace

NamesFormat namesFormatOf(std::string_view extension, std::string_view bytes) {
    if (extension == ".json")
        return NamesFormat::Json;
    if (extension == ".yaml" || extension == ".yml")
        return NamesFormat::Yaml;
    if (extension == ".csv" || extension == ".tsv")
        return NamesFormat::Table;
    const std::string_view text = trimmed(utf8TextOf(bytes));
    if (startsLikeJson(text))
        return startsLikePython(text) ? NamesFormat::Yaml : NamesFormat::Json;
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
