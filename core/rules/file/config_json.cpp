#include "core/rules/file/config_json.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/io/json_text.hpp"
#include "core/rules/file/json_value.hpp"

#include <set>

namespace ti {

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
            reject("the key {} appears twice", JsonValue(value).shown());
        // Class names by the ten thousand are of no use here, and slow to keep in order.
        return event != Json::parse_event_t::key || (value != "id2label" && value != "label2id");
    };
    try {
        Json json = Json::parse(text, noRepeats);
        JsonValue(json).require(json.is_object(), "a JSON object");
        return json;
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        reject("not valid JSON: {}", printable(message.substr(message.find("] ") + 2, 200)));
    }
}

} // namespace ti
