#include "core/rules/import/config.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

namespace ti {

Json Config::take(const std::string& key) {
    m_taken.insert(key);
    Json value = m_json.value(key, Json());
    return value.is_null() ? m_defaults.value(key, Json()) : value;
}

void Config::alias(const std::string& older, const std::string& key) {
    if (m_json.contains(older))
        m_json[key] = take(older);
}

bool Config::flag(const std::string& key) {
    const Json value = take(key);
    if (!value.is_null() && !value.is_boolean())
        reject("{}: expected true or false", key);
    // Hugging Face processors keep an explicit null instead of the default, and treat it as false.
    return value == true && !(m_json.contains(key) && m_json[key].is_null());
}

std::vector<double> Config::numbers(const std::string& key) {
    const Json value = take(key);
    std::vector<double> result;
    for (const Json& item : value.is_array() || value.is_null() ? value : Json::array({value})) {
        if (!item.is_number())
            reject("{}: expected a number or a list of numbers", key);
        result.push_back(item.get<double>());
    }
    return result;
}

std::optional<double> Config::positive(const std::string& key) {
    const Json value = take(key);
    if (value.is_null() || value == 0)
        return std::nullopt;
    if (!value.is_number() || value < 0 || value > kLongestSide)
        reject("{}: expected a number from 0 to {}", key, kLongestSide);
    return value.get<double>();
}

void Config::listUnapplied(Contract& contract) const {
    std::vector<std::string> keys;
    for (const auto& [key, value] : m_json.items())
        if (!m_taken.contains(key))
            keys.push_back(printable(key));
    if (!keys.empty())
        contract.notes.push_back("Keys not applied: " + joined(keys) + ".");
}

Index sideOf(const Json& value, std::string_view key) {
    if (!value.is_number() || value < 1 || value > kLongestSide)
        reject("{}: expected a size in pixels", key);
    return value.get<Index>();
}

} // namespace ti
