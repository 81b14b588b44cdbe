#include "core/report/json/json_values.hpp"

namespace ti {

std::string lineOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json actionJson(const Action& action, Dialect dialect) {
    return {{"text", action.text}, {"code", action.pipeline.code(dialect)}};
}

Json mismatchJson(const Mismatch& mismatch) {
    Json json = mismatch.tensor.empty() ? Json::object() : Json{{"tensor", mismatch.tensor}};
    json.update({{"key", mismatch.key}, {"expected", mismatch.expected}, {"got", mismatch.got}});
    if (!mismatch.note.empty())
        json["note"] = mismatch.note;
    if (mismatch.index)
        json["index"] = *mismatch.index;
    return json;
}

Json meansAndDeviations(const std::vector<Moments>& channels) {
    Json json{{"mean", Json::array()}, {"std", Json::array()}};
    for (const Moments& channel : channels) {
        json["mean"].push_back(channel.count > 0 ? channel.mean : kNaN);
        json["std"].push_back(channel.deviation());
    }
    return json;
}

} // namespace ti
