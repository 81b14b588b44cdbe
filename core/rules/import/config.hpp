#pragma once

#include "core/base/index.hpp"
#include "core/rules/contract.hpp"
#include "core/rules/file/config_json.hpp"

#include <set>

namespace ti {

/// A model's config, with the defaults of its class as a fallback. It remembers which keys were read, so that the rest
/// can be listed. Each reader rejects a value of the wrong type, and names the key.
class Config {
public:
    explicit Config(Json json) : m_json(std::move(json)) {}

    /// A default applies if the config lacks the key, or has null for a key that is not a flag.
    void setDefaults(Json defaults) { m_defaults = std::move(defaults); }
    /// Treats an older key, if the config has it, as the current `key`.
    void alias(const std::string& older, const std::string& key);
    [[nodiscard]] const Json& stated() const { return m_json; }

    /// Returns the value and marks the key as read. Returns null if it is absent.
    Json take(const std::string& key);
    /// False if absent or null.
    bool flag(const std::string& key);
    /// Empty if absent.
    std::vector<double> numbers(const std::string& key);
    /// Returns a positive number, or nothing if the key is absent or 0. Configs use 0 to switch a divisor off.
    std::optional<double> positive(const std::string& key);

    void listUnapplied(Contract& contract) const;

private:
    Json m_json;
    Json m_defaults = Json::object();
    std::set<std::string> m_taken;
};

/// Larger than any image's side, and small enough that the product of two sides fits an `Index`.
constexpr Index kLongestSide = 1'000'000'000;

/// Rejects anything but a size from 1 to `kLongestSide`.
[[nodiscard]] Index sideOf(const Json& value, std::string_view key);

} // namespace ti
