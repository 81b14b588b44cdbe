#include "core/report/json/json.hpp"

#include "core/report/json/json_values.hpp"

namespace ti {

std::string checkJson(const CheckResult& result) {
    Json json{{"file", result.file},
              {"status", nameOf(result.status())},
              {"unchecked", Json::array()},
              {"mismatches", Json::array()}};
    if (!result.reason.empty())
        json["reason"] = result.reason;
    for (const RuleResult& rule : result.rules) {
        if (rule.outcome == Outcome::Fail)
            json["mismatches"].push_back(mismatchJson(rule));
        else if (rule.outcome == Outcome::Unchecked)
            json["unchecked"].push_back({{"tensor", rule.tensor}, {"key", rule.key}, {"reason", rule.note}});
    }
    // Appended directly, since the object would look through all earlier names for each.
    Json::object_t statistics;
    for (const ChannelFigures& figures : result.figures) {
        Json ofTensor = meansAndDeviations(figures.channels);
        ofTensor["count"] = figures.channels[0].count;
        statistics.emplace_back(figures.tensor, std::move(ofTensor));
    }
    if (!statistics.empty())
        json["statistics"] = std::move(statistics);
    return lineOf(json);
}

} // namespace ti
