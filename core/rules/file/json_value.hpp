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

    /// Trimmed and printable, and not empty.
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
    /// Names the nearest known key to one that is not.
    void requireKnownKeys(const std::vector<std::string>& known) const;

    void require(bool holds, std::string_view expected) const;
    /// Its start, for a message.
    [[nodiscard]] std::string shown() const;

private:
    const nlohmann::ordered_json* m_json;
};

/// In quotes, escaped.
[[nodiscard]] std::string jsonText(const std::string& text);
/// From items that are JSON already.
[[nodiscard]] std::string jsonList(const std::vector<std::string>& items);
[[nodiscard]] std::string jsonNumbers(std::span<const double> numbers);

} // namespace ti
