#include "core/report/json/json.hpp"

#include "core/base/user_options.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/json/json_values.hpp"

namespace ti {
namespace {

Json jsonOf(const Errors& errors, double peak) {
    return {{"max_abs", errors.largest()},
            {"mean_abs", errors.mean()},
            {"rmse", errors.rms()},
            {"psnr", errors.psnr(peak)},
            {"cosine", errors.cosine()},
            {"out_of_tolerance", errors.shareOutside()},
            {"non_finite_mismatches", errors.unmatched}};
}

Json jsonOf(const std::optional<Metrics>& metrics, const Inspection& b) {
    if (!metrics)
        return {};
    Json json = jsonOf(metrics->all, metrics->peak);
    json.update({{"ssim", metrics->ssim}, {"ssim_items", metrics->ssimItems}, {"ssim_cropped", metrics->ssimCropped}});
    json["worst_index"] = metrics->worst ? Json(indexOf(*metrics->worst, b.tensor.shape, b.axes())) : Json();
    const Errors levels = metrics->inLevels();
    json["levels"] = metrics->levels
                         ? Json{{"max_abs", levels.largest()}, {"mean_abs", levels.mean()}, {"rmse", levels.rms()}}
                         : Json();
    json["channels"] = Json::array();
    for (const Errors& channel : metrics->channels)
        json["channels"].push_back(jsonOf(channel, metrics->peak));
    return json;
}

} // namespace

Json comparisonJson(const EntryComparison& result, std::optional<Dialect> dialect) {
    Json json{{"key", result.name},
              {"key_b", result.nameInB},
              {"verdict", nameOf(result.verdict())},
              {"summary", result.name + ": " + result.problem},
              {"causes", Json::array()},
              {"before", nullptr},
              {"after", nullptr},
              {"action", actionJson(Action::advice("Give both files the same readable entries.",
                                                   "Or choose one with " + optionText(UserOption::Key)),
                                    Dialect::NumPy)},
              {"fix", nullptr},
              {"fix_exact", false},
              {"pipeline", nullptr}};
    if (!result.comparison)
        return json;
    const Comparison& comparison = *result.comparison;
    json.update({{"summary", summaryText(comparison)},
                 {"before", jsonOf(comparison.before, *comparison.b)},
                 {"after", jsonOf(comparison.after, *comparison.b)},
                 {"action", actionJson(comparison.action, dialect.value_or(dialectOf(comparison.b->tensor.backend)))}});
    for (const Cause& cause : comparison.causes) {
        Json one{{"id", nameOf(cause.id)},
                 {"message", cause.message},
                 {"left", cause.left ? Json{{"max_abs", cause.left->largest()}, {"rmse", cause.left->rms()}} : Json()}};
        if (cause.filter)
            one["filter"] = nameOf(*cause.filter);
        json["causes"].push_back(std::move(one));
    }
    if (const std::optional<DetectionMatches>& matches = comparison.matches)
        json["matches"] = {{"both", matches->both}, {"only_a", matches->onlyA}, {"only_b", matches->onlyB}};
    if (comparison.fix)
        json.update({{"fix", fixText(comparison, dialect)}, {"fix_exact", comparison.fix->exact}});
    if (comparison.pipeline)
        json["pipeline"] = {{"torchvision", comparison.pipeline->pillow}, {"opencv", comparison.pipeline->openCv}};
    if (comparison.pipeline && dialect == Dialect::OpenCv)
        json["pipeline"]["cpp"] = comparison.pipeline->cpp;
    return json;
}

} // namespace ti
