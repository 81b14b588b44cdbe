#include "core/report/json.hpp"

#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/kind_words.hpp"
#include "core/report/model_text.hpp"

#include <nlohmann/json.hpp>

namespace ti {
namespace {

using Json = nlohmann::ordered_json;

/// NaN and Inf are written as null.
std::string lineOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Value>
Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json jsonOf(const Action& action, Dialect dialect) {
    return {{"text", action.text}, {"code", action.pipeline.code(dialect)}};
}

Json jsonOf(const Evidence& evidence) {
    Json json = Json::object();
    for (const Fact& fact : evidence.facts)
        json[std::string(fact.name)] = std::visit([](const auto& value) { return Json(value); }, fact.value);
    return json;
}

Json jsonOf(const Mismatch& mismatch) {
    Json json = mismatch.tensor.empty() ? Json::object() : Json{{"tensor", mismatch.tensor}};
    json.update({{"key", mismatch.key}, {"expected", mismatch.expected}, {"got", mismatch.got}});
    if (!mismatch.note.empty())
        json["note"] = mismatch.note;
    if (mismatch.index)
        json["index"] = *mismatch.index;
    return json;
}

Json jsonOf(const RecipeFit& fit, Index channels) {
    const auto perChannel = [&](const Triple& values) {
        return std::vector(values.begin(), values.begin() + channels);
    };
    Json json{{"name", fit.recipe().name},
              {"exact", fit.exact},
              {"confidence", fit.confidence},
              {"mean", perChannel(fit.recipe().scaling.mean)},
              {"std", perChannel(fit.recipe().scaling.deviation)}};
    if (!fit.rival.empty())
        json["also_fits"] = fit.rival;
    if (fit.recipe().isCustom())
        json["mean_within"] = fit.meanSlack;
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

void addBoxFormat(Json& json, const BoxReading& reading) {
    json.update({{"format", reading.decided ? Json(nameOf(reading.format.form)) : Json()},
                 {"normalized", reading.format.normalized}});
}

void addKind(Json& json, const Inspection& inspection) {
    const ValueDomain& values = inspection.meaning.values;
    const Annotations& annotations = *inspection.annotations;
    json.update({{"kind", nameOf(inspection.meaning.kind.value)},
                 {"kind_basis", nameOf(inspection.meaning.kind.basis)},
                 {"axes", axisNamesOf(inspection)},
                 {"keys", inspection.keys},
                 {"related", Json::array()}});
    for (const Related& related : annotations.related) {
        for (const std::string& key : related.keys) {
            Json one{{"key", key}, {"kind", nameOf(related.kind)}};
            if (related.boxes)
                addBoxFormat(one, *related.boxes);
            json["related"].push_back(std::move(one));
        }
    }
    if (inspection.meaning.is(Kind::Boxes) && !annotations.boxes.empty())
        addBoxFormat(json["boxes"] = Json::object(), annotations.boxes[0].reading);
    if (values.white)
        json["white"] = *values.white;
    if (values.measured)
        json["no_data"] = orNull(values.measured->noData);
    const auto labelOf = [names = annotations.classNames](Index id) {
        return names && names->contains(id) ? Json(names->at(id)) : Json();
    };
    for (const auto& [id, count] : values.labels ? values.labels->counts : std::vector<LabelCount>{})
        json["labels"].push_back({{"id", id}, {"count", count}, {"label", labelOf(id)}});
    for (const TopClasses& classes : values.top) {
        Json& row = json["top"].emplace_back(Json::array());
        for (const auto& [id, score] : classes)
            row.push_back({{"index", id}, {"label", labelOf(id)}, {"score", score}});
    }
}

Json jsonOf(const InputForm& form) {
    Json shape = Json::array();
    for (const Index size : form.shape)
        shape.push_back(size == InputForm::kAnySize ? Json() : Json(size));
    return {{"name", form.name}, {"shape", shape}, {"dtype", nameOf(form.dtype)}, {"layout", nameOf(form.layout)}};
}

Json jsonOf(const Model& model, Dialect dialect) {
    const WantedValues& values = model.values;
    const auto constants = [&](const Triple& three) {
        return values.isKnown() ? Json(std::vector(three.begin(), three.begin() + (model.channels == 1 ? 1 : 3)))
                                : Json();
    };
    std::vector<std::string_view> either;
    for (const Family family : values.either)
        either.push_back(nameOf(family));
    const VerdictWords words = verdictOf(model);
    return {{"name", model.name},
            {"input", model.input ? jsonOf(*model.input) : Json()},
            {"recipe",
             {{"family", nameOf(values.family)},
              {"name", values.isKnown() ? Json(values.recipe.name) : Json()},
              {"mean", constants(values.recipe.scaling.mean)},
              {"std", constants(values.recipe.scaling.deviation)},
              {"confidence", values.confidence},
              {"either", either},
              {"stated", values.stated},
              {"built_in", values.normalizes}}},
            {"channel_order",
             {{"value", nameOf(model.order.value)},
              {"confidence", model.order.confidence},
              {"stated", model.order.stated}}},
            {"evidence", model.evidence},
            {"verdict", trimmed(words.title + ". " + words.detail)},
            {"code", preprocessingCode(model, dialect)}};
}

void addAnswers(Json& json, const Predictions& predictions, const char* first, const char* second) {
    for (const auto& [key, answer] : {std::pair{first, &predictions.first}, {second, &predictions.second}}) {
        const auto& names = predictions.classNames;
        for (const auto& [id, score] : answer->has_value() ? answer->value().classes : TopClasses{})
            json["predictions"][key].push_back({{"index", id},
                                                {"label", names && names->contains(id) ? Json(names->at(id)) : Json()},
                                                {"score", score}});
    }
    if (const std::optional<AnswerChange> change = predictions.change())
        json["answer"] = {
            {"changes", !change->isSame}, {"share", orNull(change->share)}, {"item", predictions.item.value_or(0)}};
    if (!predictions.problem.empty())
        json["not_run"] = predictions.problem;
}

} // namespace

std::string reportJson(const Inspection& inspection, Dialect dialect) {
    const Inspection& block = inspection.asStored();
    const Tensor& tensor = block.tensor;
    const Moments& all = block.statistics.all;
    const auto& fit = inspection.recipe();
    Json json{{"backend", nameOf(tensor.backend)},
              {"device", orNull(tensor.device)},
              {"rank", tensor.rank()},
              {"layout", block.meaning.axes.layoutName()},
              {"shown_as", nameOf(block.layout())},
              {"dtype", nameOf(tensor.dtype())},
              {"shape", tensor.shape},
              {"guessed", tensor.guessed},
              {"range", nameOf(block.meaning.values.range)},
              {"min", all.min},
              {"max", all.max}};
    json.update(meansAndDeviations(block.channelMoments()));
    json.update({{"nan", all.nan},
                 {"inf", all.inf},
                 {"likely_source", block.source.value},
                 {"likely_target", nameOf(block.target.value)},
                 {"recipe", fit ? jsonOf(*fit, recipeChannels(inspection.view)) : Json()},
                 {"imagenet_confidence", fit ? fit->imageNetConfidence : 0},
                 {"channel_order",
                  {{"value", nameOf(inspection.meaning.order.value)},
                   {"confidence", inspection.meaning.order.confidence},
                   {"basis", nameOf(inspection.meaning.order.basis)}}},
                 {"outcome", nameOf(inspection.outcome())},
                 {"unchecked", Json::array()},
                 {"verdict", verdictText(inspection)},
                 {"findings", Json::array()},
                 {"mismatches", Json::array()},
                 {"notes", inspection.tensor.notes},
                 {"action", jsonOf(inspection.action, dialect)}});
    for (const Unchecked& one : inspection.unchecked)
        json["unchecked"].push_back(one.key);
    for (const Finding& finding : inspection.findings)
        json["findings"].push_back({{"id", nameOf(finding.id)},
                                    {"severity", nameOf(finding.severity)},
                                    {"routine", !finding.isRaised()},
                                    {"tensor", inspection.keyOf(finding)},
                                    {"items", finding.items},
                                    {"message", finding.message()},
                                    {"evidence", jsonOf(finding.evidence)},
                                    {"fix", jsonOf(finding.fix, dialect)}});
    for (const Mismatch& mismatch : inspection.mismatches)
        json["mismatches"].push_back(jsonOf(mismatch));
    addKind(json, inspection);
    return lineOf(json);
}

std::string entriesJson(const Source& source) {
    Json entries = Json::array();
    for (const Entry& entry : source.entries()) {
        const bool readable = entry.problem.empty();
        entries.push_back({{"key", entry.name},
                           {"dtype", readable ? Json(nameOf(entry.dtype)) : Json()},
                           {"shape", readable ? Json(entry.shape) : Json()},
                           {"device", orNull(entry.device)},
                           {"problem", readable ? Json() : Json(entry.problem)}});
    }
    return lineOf(
        {{"format", source.formatName()}, {"default", source.choose().name}, {"entries", std::move(entries)}});
}

std::string comparisonJson(const EntryComparison& result, std::optional<Dialect> dialect) {
    Json json{
        {"key", result.name},
        {"verdict", nameOf(result.verdict())},
        {"summary", result.name + ": " + result.problem},
        {"causes", Json::array()},
        {"before", nullptr},
        {"after", nullptr},
        {"action", jsonOf(Action::advice("Give both files the same readable entries.", "Or compare one with --key."),
                          Dialect::NumPy)},
        {"fix", nullptr},
        {"fix_exact", false},
        {"pipeline", nullptr}};
    if (!result.comparison)
        return lineOf(json);
    const Comparison& comparison = *result.comparison;
    json.update({{"summary", summaryText(comparison)},
                 {"before", jsonOf(comparison.before, *comparison.b)},
                 {"after", jsonOf(comparison.after, *comparison.b)},
                 {"action", jsonOf(comparison.action, dialect.value_or(dialectOf(comparison.b->tensor.backend)))}});
    for (const Cause& cause : comparison.causes) {
        Json one{{"id", nameOf(cause.id)},
                 {"message", cause.message},
                 {"left", cause.left ? Json{{"max_abs", cause.left->largest()}, {"rmse", cause.left->rms()}} : Json()}};
        if (cause.filter)
            one["filter"] = nameOf(*cause.filter);
        json["causes"].push_back(std::move(one));
    }
    if (comparison.fix)
        json.update({{"fix", fixText(comparison, dialect)}, {"fix_exact", comparison.fix->exact}});
    if (comparison.pipeline)
        json["pipeline"] = {{"torchvision", comparison.pipeline->pillow}, {"opencv", comparison.pipeline->openCv}};
    return lineOf(json);
}

std::string containerComparisonJson(const std::vector<std::string>& entries, std::size_t worst) {
    Json json = Json::parse(entries[worst]);
    for (const std::string& entry : entries)
        json["entries"].push_back(Json::parse(entry));
    return lineOf(json);
}

std::string checkJson(const CheckResult& result) {
    Json json{{"file", result.file},
              {"status", nameOf(result.status())},
              {"unchecked", Json::array()},
              {"mismatches", Json::array()}};
    if (!result.reason.empty())
        json["reason"] = result.reason;
    for (const RuleResult& rule : result.rules) {
        if (rule.outcome == Outcome::Fail)
            json["mismatches"].push_back(jsonOf(rule));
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

std::string modelJson(const Model& model, Dialect dialect) {
    return lineOf(jsonOf(model, dialect));
}

std::string reportJsonWith(const std::string& json, const Model& model, const Predictions& predictions,
                           Dialect dialect) {
    Json all = Json::parse(json);
    all["model"] = jsonOf(model, dialect);
    addAnswers(all, predictions, "as_is", "fixed");
    return lineOf(all);
}

std::string comparisonJsonWith(const std::string& json, const Model& model, const Inspection& b,
                               const Predictions& predictions, Dialect dialect) {
    Json all = Json::parse(json);
    all["model"] = jsonOf(model, dialect);
    all["b"] = {{"outcome", nameOf(b.outcome())}, {"verdict", verdictText(b)}};
    addAnswers(all, predictions, "a", "b");
    return lineOf(all);
}

std::string withText(const std::string& json, const std::string& text) {
    Json both = Json::parse(json);
    both["text"] = text;
    return lineOf(both);
}

} // namespace ti
