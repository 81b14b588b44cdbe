#pragma once

#include "core/base/index.hpp"

#include <nlohmann/json_fwd.hpp>

#include <span>

/// A rule's value in a contract file, without the JSON library's header, which takes seconds to compile.
namespace ti {

/// Each reader rejects a value of another type, saying what it expected and found.
class JsonValue {
public:
    explicit JsonValue(const nlohmann::ordered_json& json) : m_json(&json) {}

    [[nodiscard]] bool isNull() const;
    [[nodiscard]] bool isText() const;
    [[nodiscard]] bool isFlag() const;
    [[nodiscard]] bool isNumber() const;

    /// The string, trimmed and made printable. Rejects an empty string.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] Index integer() const;
    [[nodiscard]] std::vector<JsonValue> items() const;
    /// A lone number counts as a list of one.
    [[nodiscard]] std::vector<JsonValue> itemsOrNumber() const;

    [[nodiscard]] bool isObject() const;
    [[nodiscard]] bool has(const std::string& key) const;
    [[nodiscard]] JsonValue at(const std::string& key) const;
    /// Rejects an unknown key, and suggests the nearest known one.
    void requireKnownKeys(const std::vector<std::string>& known) const;

    void require(bool holds, std::string_view expected) const;
    /// The start of the value's JSON text, for an error message.
    [[nodiscard]] std::string shown() const;

private:
    const nlohmann::ordered_json* m_json;
};

/// The text as a quoted and escaped JSON string.
[[nodiscard]] std::string jsonText(const std::string& text);
/// A JSON array of items that are already JSON.
[[nodiscard]] std::string jsonList(const std::vector<std::string>& items);
[[nodiscard]] std::string jsonNumbers(std::span<const double> numbers);

} // namespace ti
