#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/contract/config_json.hpp"
#include "core/contract/contract.hpp"
#include "core/io/json_text.hpp"

#include <set>

namespace ti {
namespace {

std::string shown(const Json& value) {
    constexpr std::size_t kLongest = 40;
    return printable(value.dump(-1, ' ', false, Json::error_handler_t::replace).substr(0, kLongest));
}

void requireType(bool holds, std::string_view expected, const Json& value) {
    if (!holds)
        reject("expected {}, found {}", expected, shown(value));
}

std::string textOf(const Json& value) {
    requireType(value.is_string() && !trimmed(value.get<std::string>()).empty(), "a name in quotes", value);
    return printable(trimmed(value.get<std::string>()));
}

Index integerOf(const Json& value) {
    const double number = value.is_number() ? value.get<double>() : kNaN;
    requireType(number == std::round(number) && std::abs(number) <= 0x1p53, "a whole number", value);
    return static_cast<Index>(number);
}

template <class Read>
auto listOf(const Json& value, Read read) {
    requireType(value.is_array(), "a list", value);
    std::vector<decltype(read(value))> items;
    for (const Json& item : value)
        items.push_back(read(item));
    return items;
}

void requireKnownKeys(const Json& object, const std::vector<std::string>& known) {
    requireType(object.is_object(), "an object in braces", object);
    for (const auto& [key, value] : object.items()) {
        if (std::ranges::count(known, key) > 0)
            continue;
        const std::string near = nearestWord(key, known);
        reject("unknown key '{}'; {}", printable(key),
               near.empty() ? "the keys are " + listed(known) : "did you mean '" + near + "'?");
    }
}

SizeRange sizeOf(const Json& value) {
    return value.is_null()
               ? SizeRange{}
               : SizeRange::parse(value.is_string() ? value.get<std::string>() : std::to_string(integerOf(value)));
}

Recipe recipeOf(const Json& value) {
    if (value.is_string())
        return recipeNamed(textOf(value));
    requireType(value.is_object() && (value.size() >= 2 || !(value.contains("mean") || value.contains("std"))),
                "a recipe's name, or both mean and std", value);
    requireKnownKeys(value, {"mean", "std"});
    requireType(!value.empty(), "both mean and std", value);
    const auto numbers = [](const Json& list) {
        return listOf(list.is_array() ? list : Json::array({list}), [](const Json& number) {
            requireType(number.is_number(), "a number", number);
            return number.get<double>();
        });
    };
    return recipeWith(Scaling::of(numbers(value["mean"]), numbers(value["std"])));
}

struct Key {
    std::string_view name;
    void (*read)(const Json&, TensorRules&);
};

constexpr std::array kKeys{
    Key{"axes",
        [](const Json& value, TensorRules& rules) {
            rules.axes = listOf(value, [](const Json& name) { return lowered(textOf(name)); });
        }},
    Key{"shape",
        [](const Json& value, TensorRules& rules) {
            rules.shape = listOf(value, [](const Json& size) { return sizeOf(size); });
        }},
    Key{"dtype", [](const Json& value, TensorRules& rules) { rules.dtype = parseDType(textOf(value)); }},
    Key{"range", [](const Json& value, TensorRules& rules) { rules.range = parseRange(textOf(value)); }},
    Key{"device", [](const Json& value, TensorRules& rules) { rules.device = lowered(textOf(value)); }},
    Key{"recipe", [](const Json& value, TensorRules& rules) { rules.recipe = recipeOf(value); }},
    Key{"order", [](const Json& value, TensorRules& rules) { rules.order = parseOrder(textOf(value)); }},
    Key{"finite",
        [](const Json& value, TensorRules& rules) {
            requireType(value.is_boolean(), "true or false", value);
            rules.finite = value.get<bool>();
        }},
    Key{"classes",
        [](const Json& value, TensorRules& rules) {
            rules.classes = integerOf(value);
            requireType(rules.classes > 0, "a count above 0", value);
        }},
    Key{"ignore",
        [](const Json& value, TensorRules& rules) {
            rules.ignore = listOf(value.is_number() ? Json::array({value}) : value, integerOf);
        }},
    Key{"masks", [](const Json& value, TensorRules& rules) { rules.masks = textOf(value); }},
    Key{"real",
        [](const Json& value, TensorRules& rules) {
            rules.real = static_cast<double>(value.is_boolean() ? Index{value.get<bool>()} : integerOf(value));
        }},
};

TensorRules rulesOf(const std::string& name, const Json& object) {
    const std::string path = "tensors." + printable(name);
    std::vector<std::string> known;
    for (const Key& key : kKeys)
        known.emplace_back(key.name);
    naming(path, [&] { requireKnownKeys(object, known); });
    TensorRules rules{printable(name)};
    for (const Key& key : kKeys)
        if (const auto found = object.find(key.name); found != object.end())
            naming(fmt::format("{}.{}", path, key.name), [&] { key.read(*found, rules); });
    if (rules.axes && rules.shape && rules.axes->size() != rules.shape->size())
        reject("{}: axes has {} names and shape {} sizes", path, rules.axes->size(), rules.shape->size());
    if (!rules.ignore.empty() && !rules.classes)
        reject("{}.ignore: it needs 'classes' beside it", path);
    if (object.contains("real") && !rules.masks)
        reject("{}.real: it needs 'masks' beside it", path);
    return rules;
}

void resolveMasks(Contract& contract) {
    for (TensorRules& rules : contract.tensors) {
        if (!rules.masks)
            continue;
        const TensorRules* target = contract.find(*rules.masks);
        for (const TensorRules& other : contract.tensors)
            target = target == nullptr && lowered(other.name) == lowered(*rules.masks) ? &other : target;
        if (target == nullptr || target == &rules)
            reject("tensors.{}.masks: '{}' is not another tensor of this contract", rules.name, *rules.masks);
        rules.masks = target->name;
    }
}

Json jsonOf(const TensorRules& rules) {
    Json json = Json::object();
    if (rules.axes)
        json["axes"] = *rules.axes;
    if (rules.shape) {
        json["shape"] = Json::array();
        for (const SizeRange& size : *rules.shape)
            json["shape"].push_back(size == SizeRange{}       ? Json()
                                    : size.least == size.most ? Json(size.least)
                                                              : Json(size.text()));
    }
    if (rules.dtype)
        json["dtype"] = nameOf(*rules.dtype);
    if (rules.range)
        json["range"] = nameOf(*rules.range);
    if (rules.device)
        json["device"] = *rules.device;
    if (rules.recipe)
        json["recipe"] = findRecipe(rules.recipe->name) != nullptr
                             ? Json(rules.recipe->name)
                             : Json{{"mean", rules.recipe->scaling.mean}, {"std", rules.recipe->scaling.deviation}};
    if (rules.order)
        json["order"] = nameOf(*rules.order);
    if (!rules.finite)
        json["finite"] = false;
    if (rules.classes)
        json["classes"] = *rules.classes;
    if (!rules.ignore.empty())
        json["ignore"] = rules.ignore;
    if (rules.masks) {
        json["masks"] = *rules.masks;
        json["real"] = static_cast<Index>(rules.real);
    }
    return json;
}

} // namespace

Json parseConfigJson(std::string_view bytes) {
    if (std::ssize(bytes) > limits::kConfigBytes)
        reject("{} bytes, over the limit of {} for a contract or config", bytes.size(), limits::kConfigBytes);
    const std::string text = decodedText(bytes);
    if (trimmed(text).empty())
        reject("the file is empty");
    requireModestJson(text);
    std::vector<std::set<std::string>> keys;
    const auto noRepeats = [&](int /*depth*/, Json::parse_event_t event, Json& value) {
        if (event == Json::parse_event_t::object_start)
            keys.emplace_back();
        else if (event == Json::parse_event_t::object_end)
            keys.pop_back();
        else if (event == Json::parse_event_t::key && !keys.back().insert(value.get<std::string>()).second)
            reject("the key {} appears twice", shown(value));
        // Class names by the ten thousand are of no use here, and slow to keep in order.
        return event != Json::parse_event_t::key || (value != "id2label" && value != "label2id");
    };
    try {
        Json json = Json::parse(text, noRepeats);
        requireType(json.is_object(), "a JSON object", json);
        return json;
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        reject("not valid JSON: {}", printable(message.substr(message.find("] ") + 2, 200)));
    }
}

Contract parseContract(std::string_view text) {
    const Json json = parseConfigJson(text);
    // Before the keys, since a newer version may well have new ones.
    const Index version = json.contains("version") ? naming("version", [&] { return integerOf(json["version"]); }) : 0;
    if (version > kContractVersion)
        reject("version {} is newer than this program, which reads version {}; update Tensor Inspector", version,
               kContractVersion);
    requireKnownKeys(json, {"$schema", "version", "tensors"});
    if (version < 1)
        reject("version: a contract needs \"version\": {}", kContractVersion);
    if (!json.contains("tensors") || !json["tensors"].is_object() || json["tensors"].empty())
        reject("tensors: a contract needs an object with at least one tensor");
    Contract contract;
    for (const auto& [name, rules] : json["tensors"].items())
        contract.tensors.push_back(rulesOf(name, rules));
    resolveMasks(contract);
    return contract;
}

std::string contractJson(const Contract& contract) {
    // One rule a line reads and diffs better than the library's one number a line.
    std::vector<std::string> tensors;
    for (const TensorRules& rules : contract.tensors) {
        std::vector<std::string> lines;
        const Json json = jsonOf(rules);
        for (const auto& [key, value] : json.items())
            lines.push_back(fmt::format("\n      \"{}\": {}", key, value.dump()));
        tensors.push_back(fmt::format("    {}: {{{}\n    }}", Json(rules.name).dump(), joined(lines, ",")));
    }
    return fmt::format("{{\n  \"version\": {},\n  \"tensors\": {{\n{}\n  }}\n}}\n", kContractVersion,
                       joined(tensors, ",\n"));
}

Contract loadContract(const Path& path) {
    return naming(printable(ti::textOf(path)), [&] {
        const InputFile file = InputFile::open(path, limits::kConfigBytes);
        const std::string_view text = file.bytes().text();
        return looksLikeModelConfig(parseConfigJson(text)) ? importModelConfig(text) : parseContract(text);
    });
}

} // namespace ti
