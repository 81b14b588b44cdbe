#include "core/report/json/json_values.hpp"

namespace ti {

std::string lineOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json actionJson(const Action& action, Dialect dialect) {
    return {{"text", action.text}, {"code", action.pipeline.code(dialect)}};
}

Json findingJson(const Finding& finding) {
    return {{"id", nameOf(finding.id)},
            {"severity", nameOf(finding.severity())},
            {"topic", nameOf(finding.kind().topic)},
            {"basis", nameOf(finding.basis)},
            {"ignored", finding.ignored}};
}

Json uncheckedJson(const Coverage& coverage) {
    Json keys = Json::array();
    for (const CheckRecord& record : coverage.unchecked())
        keys.push_back(nameOf(record.check));
    return keys;
}

Json mismatchJson(const Finding& broken) {
    const Mismatch& mismatch = broken.mismatch.value();
    Json json = broken.tensor.empty() ? Json::object() : Json{{"tensor", broken.tensor}};
    json.update({{"key", nameOf(mismatch.rule)}, {"expected", mismatch.expected}, {"got", mismatch.got}});
    if (broken.id != FindingId::RuleMismatch || broken.ignored)
        json.update({{"id", nameOf(broken.id)}, {"ignored", broken.ignored}});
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

Json detectionsJson(const Detections& detections, const ClassNames* names) {
    Json json = Json::array();
    for (Index item = 0; item < std::ssize(detections.items); ++item)
        for (const Detection& one : detections.of(item))
            json.push_back({{"box", {one.box.left, one.box.top, one.box.right, one.box.bottom}},
                            {"score", one.score},
                            {"class", one.id},
                            {"label", orNull(detections.nameOf(one, names))},
                            {"item", item}});
    return json;
}

} // namespace ti
