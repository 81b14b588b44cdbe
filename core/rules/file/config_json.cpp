#include "core/rules/file/config_json.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/json_text.hpp"
#include "core/rules/file/json_value.hpp"

#include <unordered_set>

namespace ti {
namespace {

/// Builds a document in linear time. The library's own builder searches an ordered object for each key that it adds.
class DocumentBuilder : public nlohmann::json_sax<Json> {
public:
    explicit DocumentBuilder(Json& document) : m_document(&document) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& value) override { return add(std::move(value)); }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }

    bool key(string_t& name) override {
        if (!m_open.back().seenKeys.insert(name).second)
            reject("the key {} appears twice", JsonValue(Json(name)).shown());
        m_open.back().keys.push_back(std::move(name));
        return true;
    }

    bool end_object() override {
        Container& container = m_open.back();
        Json::object_t members;
        members.reserve(container.keys.size());
        for (std::size_t at = 0; at < container.keys.size(); ++at)
            members.emplace_back(std::move(container.keys[at]), std::move(container.values[at]));
        return close(std::move(members));
    }

    bool end_array() override { return close(std::move(m_open.back().values)); }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        constexpr std::size_t kLongestMessage = 200;
        const std::string_view message = error.what();
        reject("not valid JSON: {}", printable(message.substr(message.find("] ") + 2, kLongestMessage)));
    }

private:
    struct Container {
        std::vector<Json> values;
        std::vector<std::string> keys;
        std::unordered_set<std::string> seenKeys;
    };

    bool open() {
        m_open.emplace_back();
        return true;
    }

    bool close(Json container) {
        m_open.pop_back();
        return add(std::move(container));
    }

    bool add(Json value) {
        if (m_open.empty())
            *m_document = std::move(value);
        else
            m_open.back().values.push_back(std::move(value));
        return true;
    }

    Json* m_document;
    std::vector<Container> m_open;
};

} // namespace

Json parseConfigJson(std::string_view bytes) {
    if (std::ssize(bytes) > limits::kConfigBytes)
        reject("{} bytes, over the limit of {} for a contract or config", bytes.size(), limits::kConfigBytes);
    const std::string_view text = utf8TextOf(bytes);
    if (trimmed(text).empty())
        reject("the file is empty");
    requireJsonWithinLimits(text);
    Json json;
    DocumentBuilder builder(json);
    Json::sax_parse(text, &builder);
    JsonValue(json).require(json.is_object(), "a JSON object");
    return json;
}

} // namespace ti
