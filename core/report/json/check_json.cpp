#include "core/report/json/json.hpp"

#include "core/report/json/json_values.hpp"

namespace ti {

Json checkJson(const CheckResult& result) {
    Json json{{"file", result.file},
              {"status", nameOf(result.status())},
              {"unchecked", Json::array()},
              {"mismatches", Json::array()}};
    if (!result.reason.empty())
        json["reason"] = result.reason;
    for (const Finding& broken : result.findings)
        json["mismatches"].push_back(mismatchJson(broken));
    for (const CheckRecord& record : result.coverage.records)
        if (record.status == CheckStatus::Skipped)
            json["unchecked"].push_back(
                {{"tensor", record.tensor}, {"key", nameOf(record.check)}, {"reason", record.reason}});
    // Appended directly, since the object would look through all earlier names for each.
    Json::object_t statistics;
    for (const ChannelStats& stats : result.stats) {
        Json ofTensor = meansAndDeviations(stats.channels);
        ofTensor["count"] = stats.channels[0].count;
        statistics.emplace_back(stats.tensor, std::move(ofTensor));
    }
    if (!statistics.empty())
        json["statistics"] = std::move(statistics);
    return json;
}

} // namespace ti
