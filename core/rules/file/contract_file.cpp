#include "core/rules/file/contract_file.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/rules/file/config_json.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/tensor_index.hpp"

namespace ti {
namespace {

std::string pathOf(const TensorRules& rules, RuleKey key) {
    return fmt::format("tensors.{}.{}", rules.name(), nameOf(key));
}

TensorRules rulesOf(const std::string& name, const JsonValue& object) {
    TensorRules rules(printable(name));
    naming("tensors." + rules.name(), [&] { object.requireKnownKeys(ruleNamesFor(UsedIn::Contracts)); });
    for (const RuleKind& kind : ruleKindsFor(UsedIn::Contracts)) {
        if (!object.has(std::string(kind.name)))
            continue;
        const JsonValue value = object.at(std::string(kind.name));
        const RuleMethods& methods = *kind.methods;
        rules.set(naming(pathOf(rules, kind.key), [&] {
            return methods.fromJson != nullptr ? methods.fromJson(value) : methods.fromText(value.text());
        }));
    }
    return rules;
}

/// Checks that each rule has the rules that it depends on, and resolves its references to them and to other tensors.
void resolveReferences(TensorRules& rules, const TensorIndex& tensors) {
    for (const RulePtr& rule : std::vector(rules.all())) {
        naming(pathOf(rules, rule->key()), [&] {
            if (const std::optional<RuleKey> needed = rule->methods().needs; needed && rules.find(*needed) == nullptr)
                reject("it needs '{}' beside it", nameOf(*needed));
            rules.set(rule->resolvedIn(rules, tensors));
        });
    }
}

} // namespace

Contract parseContract(std::string_view text) {
    const Json json = parseConfigJson(text);
    const JsonValue whole(json);
    // The version is checked before the keys, since a newer version may have new keys.
    const Index version = whole.has("version") ? naming("version", [&] { return whole.at("version").integer(); }) : 0;
    if (version > kContractVersion)
        reject("version {} is newer than this program, which reads version {}; update Tensor Inspector", version,
               kContractVersion);
    whole.requireKnownKeys({"$schema", "version", "tensors"});
    if (version < 1)
        reject("version: a contract needs \"version\": {}", kContractVersion);
    if (!json.contains("tensors") || !json["tensors"].is_object() || json["tensors"].empty())
        reject("tensors: a contract needs an object with at least one tensor");
    Contract contract;
    for (const auto& [name, rules] : json["tensors"].items())
        contract.tensors.push_back(rulesOf(name, JsonValue(rules)));
    const TensorIndex index(contract.tensors);
    for (TensorRules& rules : contract.tensors)
        resolveReferences(rules, index);
    return contract;
}

std::string contractJson(const Contract& contract) {
    // One rule per line is easier to read and diff than the JSON library's one number per line.
    std::vector<std::string> tensors;
    for (const TensorRules& rules : contract.tensors) {
        std::vector<std::string> lines;
        for (const RulePtr& rule : rules.all())
            lines.push_back(fmt::format("\n      \"{}\": {}", nameOf(rule->key()), rule->json()));
        tensors.push_back(fmt::format("    {}: {{{}\n    }}", jsonText(rules.name()), joined(lines, ",")));
    }
    return fmt::format("{{\n  \"version\": {},\n  \"tensors\": {{\n{}\n  }}\n}}\n", kContractVersion,
                       joined(tensors, ",\n"));
}

std::string contractSchema() {
    Json schema = Json::parse(R"({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Tensor Inspector contract",
        "type": "object",
        "required": ["version", "tensors"],
        "additionalProperties": false,
        "properties": {
            "$schema": {"type": "string"},
            "version": {},
            "tensors": {"type": "object", "minProperties": 1, "additionalProperties": {"$ref": "#/$defs/tensor"}}
        },
        "$defs": {"tensor": {"type": "object", "additionalProperties": false, "dependentRequired": {}}}
    })");
    schema["properties"]["version"]["const"] = kContractVersion;
    Json& tensor = schema["$defs"]["tensor"];
    for (const RuleKind& kind : ruleKindsFor(UsedIn::Contracts)) {
        const std::string name(kind.name);
        tensor["properties"][name] = Json::parse(kind.methods->schema);
        if (kind.methods->needs)
            tensor["dependentRequired"][name].push_back(nameOf(*kind.methods->needs));
    }
    return schema.dump(2) + "\n";
}

} // namespace ti
