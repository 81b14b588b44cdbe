#pragma once

#include "core/base/index.hpp"
#include "core/rules/contract.hpp"
#include "core/rules/file/config_json.hpp"

#include <set>

namespace ti {

/// A model's config over the defaults of its class. It remembers which keys were read, so that the rest can be listed.
/// Each reader rejects a value of another type, naming the key.
class Config {
public:
    explicit Config(Json json) : m_json(std::move(json)) {}

    /// These count where the config has no such key, or null for anything but a flag.
    void setDefaults(Json defaults) { m_defaults = std::move(defaults); }
    /// Lets an older key, if it is stated, stand for today's.
    void alias(const std::string& older, const std::string& key);
    [[nodiscard]] const Json& stated() const { return m_json; }

    /// Null if absent.
    Json take(const std::string& key);
    /// False if absent or null.
    bool flag(const std::string& key);
    /// Empty if absent.
    std::vector<double> numbers(const std::string& key);
    /// Above 0; nothing if absent or 0, which switches a divisor off.
    std::optional<double> positive(const std::string& key);

    void listUnapplied(Contract& contract) const;

private:
    Json m_json;
    Json m_defaults = Json::object();
    std::set<std::string> m_taken;
};

/// Beyond any image, and small enough that the product of two fits an `Index`.
constexpr Index kLongestSide = 1'000'000'000;

/// Rejects anything but a size from 1 to `kLongestSide`.
[[nodiscard]] Index sideOf(const Json& value, std::string_view key);

} // namespace ti
