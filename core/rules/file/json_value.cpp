#include "core/rules/file/json_value.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/rules/file/config_json.hpp"

#include <cmath>

namespace ti {

bool JsonValue::isNull() const {
    return m_json->is_null();
}

bool JsonValue::isText() const {
    return m_json->is_string();
}

bool JsonValue::isFlag() const {
    return m_json->is_boolean();
}

bool JsonValue::isNumber() const {
    return m_json->is_number();
}

std::string JsonValue::text() const {
    std::string text = isText() ? printable(trimmed(m_json->get<std::string>())) : "";
    require(!text.empty(), "a name in quotes");
    return text;
}

bool JsonValue::flag() const {
    require(isFlag(), "true or false");
    return m_json->get<bool>();
}

double JsonValue::number() const {
    require(isNumber(), "a number");
    return m_json->get<double>();
}

Index JsonValue::integer() const {
    require(isNumber() && number() == std::round(number()) && std::abs(number()) <= 0x1p53, "a whole number");
    return static_cast<Index>(number());
}

std::vector<JsonValue> JsonValue::items() const {
    require(m_json->is_array(), "a list");
    std::vector<JsonValue> items;
    for (const Json& item : *m_json)
        items.emplace_back(item);
    return items;
}

std::vector<JsonValue> JsonValue::itemsOrNumber() const {
    return isNumber() ? std::vector{*this} : items();
}

bool JsonValue::isObject() const {
    return m_json->is_object();
}

bool JsonValue::has(const std::string& key) const {
    return m_json->contains(key);
}

JsonValue JsonValue::at(const std::string& key) const {
    return JsonValue(m_json->at(key));
}

void JsonValue::requireKnownKeys(const std::vector<std::string>& known) const {
    require(isObject(), "an object in braces");
    for (const auto& [key, value] : m_json->items()) {
        if (std::ranges::count(known, key) > 0)
            continue;
        const std::string near = nearestWord(key, known);
        reject("unknown key '{}'; {}", printable(key),
               near.empty() ? "the keys are " + listed(known) : "did you mean '" + near + "'?");
    }
}

void JsonValue::require(bool holds, std::string_view expected) const {
    if (!holds)
        reject("expected {}, found {}", expected, shown());
}

std::string JsonValue::shown() const {
    constexpr std::size_t kLongest = 40;
    return printable(m_json->dump(-1, ' ', false, Json::error_handler_t::replace).substr(0, kLongest));
}

std::string jsonText(const std::string& text) {
    return Json(text).dump();
}

std::string jsonList(const std::vector<std::string>& items) {
    return "[" + joined(items, ",") + "]";
}

std::string jsonNumbers(std::span<const double> numbers) {
    std::vector<std::string> items;
    for (const double number : numbers)
        items.push_back(Json(number).dump());
    return jsonList(items);
}

} // namespace ti
