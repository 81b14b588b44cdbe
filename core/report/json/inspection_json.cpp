#include "core/report/json/json.hpp"

#include "core/report/inspection_text.hpp"
#include "core/report/json/json_values.hpp"
#include "core/report/kind_words.hpp"

namespace ti {
namespace {

Json jsonOf(const Evidence& evidence) {
    Json json = Json::object();
    for (const Fact& fact : evidence.facts)
        json[std::string(fact.name)] = std::visit([](const auto& value) { return Json(value); }, fact.value);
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
    for (const RelatedEntry& related : annotations.related) {
        for (const std::string& key : related.keys) {
            Json one{{"key", key}, {"kind", nameOf(related.kind)}};
            if (related.boxes)
                addBoxFormat(one, *related.boxes);
            json["related"].push_back(std::move(one));
        }
    }
    if (inspection.meaning.is(Kind::Boxes) && !annotations.boxes.empty())
        addBoxFormat(json["boxes"] = Json::object(), annotations.boxes[0].reading);
    if (const DetectionsPtr& detections = inspection.meaning.detections)
        json.update(
            {{"head", detections->head}, {"detections", detectionsJson(*detections, annotations.classNames.get())}});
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

} // namespace

Json reportJson(const Inspection& inspection, Dialect dialect) {
    const Inspection& block = inspection.asStored();
    const Tensor& tensor = block.tensor;
    const Moments& all = block.statistics.all;
    const auto& fit = inspection.recipe();
    Json json{{"backend", nameOf(tensor.backend)},
              {"device", orNull(tensor.device)},
              {"rank", tensor.rank()},
              {"layout", block.meaning.axes.layoutName()},
              {"shown_as", nameOf(block.layout())},
              {"dtype", nameOf(tensor.ownDType())},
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
                 {"unchecked", uncheckedJson(inspection.coverage)},
                 {"verdict", verdictText(inspection)},
                 {"findings", Json::array()},
                 {"mismatches", Json::array()},
                 {"notes", inspection.tensor.notes},
                 {"action", actionJson(inspection.action, dialect)}});
    for (const Finding& finding : inspection.findings) {
        if (finding.isMismatch()) {
            json["mismatches"].push_back(mismatchJson(finding));
            continue;
        }
        json["findings"]
            .emplace_back(findingJson(finding))
            .update({{"routine", finding.isRoutine()},
                     {"tensor", inspection.keyOf(finding)},
                     {"items", finding.items},
                     {"message", finding.message()},
                     {"evidence", jsonOf(finding.evidence)},
                     {"fix", actionJson(finding.fix, dialect)},
                     {"fix_exact", finding.fix.pipeline.changesAnything() ? Json(finding.fix.isExact) : Json()}});
    }
    addKind(json, inspection);
    return json;
}

Json entriesJson(const Source& source) {
    Json entries = Json::array();
    for (const Entry& entry : source.entries()) {
        const bool readable = entry.problem.empty();
        entries.push_back({{"key", entry.name},
                           {"dtype", readable ? Json(nameOf(entry.dtype)) : Json()},
                           {"shape", readable ? Json(entry.shape) : Json()},
                           {"device", orNull(entry.device)},
                           {"problem", readable ? Json() : Json(entry.problem)}});
    }
    return {{"format", source.formatName()}, {"default", source.choose().name}, {"entries", std::move(entries)}};
}

} // namespace ti
