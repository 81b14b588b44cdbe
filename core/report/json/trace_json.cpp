#include "core/base/strings.hpp"
#include "core/report/json/json_values.hpp"
#include "core/report/trace/trace_text.hpp"

namespace ti {
namespace {

Json notesJson(const std::vector<CheckLine>& lines) {
    Json notes = Json::array();
    for (const CheckLine& line : lines)
        notes.push_back(line.text);
    return notes;
}

Json problemJson(const Trace& trace, const Finding& finding) {
    const LineFix fix = fixOf(trace, finding);
    Json json{{"step", orNull(finding.step)}};
    json.update(findingJson(finding));
    json.update(
        {{"message", verdictOf(trace, finding).sentences()}, {"fix", {{"text", fix.text}, {"code", fix.code}}}});
    return json;
}

Json stepJson(const Trace& trace, const Step& step) {
    Json json{{"name", step.name},
              {"file", step.site.file},
              {"line", step.site.line},
              {"code", joined(step.site.code, "\n")},
              {"shape", step.shape},
              {"dtype", nameOf(step.dtype)},
              {"causes", Json::array()},
              {"findings", Json::array()},
              {"effect", effectText(trace, step)},
              {"kind", nameOf(step.kind)},
              {"role", nameOf(step.role)},
              {"pass", step.pass},
              {"from", orNull(step.from)},
              {"channel_order", nameOf(step.provenance.order)},
              {"augmentation", step.isAugmentation}};
    if (step.written)
        json["written_at"] = {{"file", step.written->file}, {"line", step.written->line}};
    for (const Cause& cause : step.causes())
        json["causes"].push_back(nameOf(cause.id));
    for (const Finding& finding : trace.findingsAt(step))
        json["findings"].push_back(nameOf(finding.id));
    return json;
}

} // namespace

Json traceJson(const Trace& trace) {
    Json json{{"steps", Json::array()},
              {"first_problem", nullptr},
              {"problems", Json::array()},
              {"outcome", nameOf(trace.outcome())},
              {"unchecked", uncheckedJson(trace.coverage)},
              {"verdict", verdictOf(trace).sentences()},
              {"error", trace.recording.ending ? Json(trace.recording.ending->error) : Json()},
              {"notes", notesJson(checklistOf(trace))}};
    for (const Step& step : trace.steps) {
        json["steps"].push_back(stepJson(trace, step));
        for (const Finding& finding : trace.findings)
            if (finding.step == step.number)
                json["problems"].push_back(problemJson(trace, finding));
    }
    if (const Finding* first = trace.leading())
        json["first_problem"] = problemJson(trace, *first);
    return json;
}

Json traceComparisonJson(const TracePair& pair) {
    const auto sideJson = [](const Trace& trace, Index number, Divergence::Property property) {
        const Step& step = trace.steps[number];
        return Json{{"step", number},
                    {"name", step.name},
                    {"file", step.site.file},
                    {"line", step.site.line},
                    {"value", propertyValueText(property, trace, step)}};
    };
    Json json{{"summary", verdictOf(pair).sentences()},
              {"compared_pixels", pair.comparison.comparedPixels},
              {"differences", Json::array()},
              {"notes", notesJson(checklistOf(pair))}};
    for (const Divergence& one : pair.comparison.divergences)
        json["differences"].push_back({{"id", nameOf(one.property)},
                                       {"message", verdictOf(one, pair).sentences()},
                                       {"a", sideJson(pair.a, one.stepOfA, one.property)},
                                       {"b", sideJson(pair.b, one.stepOfB, one.property)}});
    return json;
}

} // namespace ti
