#include "core/base/text.hpp"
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

Json problemJson(const Trace& trace, Index number, const Problem& problem) {
    const LineFix fix = fixOf(trace, trace.steps[number], problem);
    return {{"step", number},
            {"id", nameOf(problem.id)},
            {"message", verdictOf(trace, number, problem).sentences()},
            {"severity", nameOf(problem.severity)},
            {"fix", {{"text", fix.text}, {"code", fix.code}}}};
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
              {"role", nameOf(step.role)},
              {"pass", step.pass},
              {"from", orNull(step.from)},
              {"channel_order", nameOf(step.provenance.order)},
              {"augmentation", step.isAugmentation}};
    if (step.written)
        json["written_at"] = {{"file", step.written->file}, {"line", step.written->line}};
    for (const Cause& cause : step.causes())
        json["causes"].push_back(nameOf(cause.id));
    for (const Problem& problem : step.problems)
        json["findings"].push_back(nameOf(problem.id));
    return json;
}

} // namespace

std::string traceJson(const Trace& trace) {
    Json json{{"steps", Json::array()},
              {"first_problem", nullptr},
              {"problems", Json::array()},
              {"outcome", nameOf(trace.outcome())},
              {"verdict", verdictOf(trace).sentences()},
              {"error", trace.recording.ending ? Json(trace.recording.ending->error) : Json()},
              {"notes", notesJson(checklistOf(trace))}};
    for (Index number = 0; number < std::ssize(trace.steps); ++number) {
        json["steps"].push_back(stepJson(trace, trace.steps[number]));
        for (const Problem& problem : trace.steps[number].problems)
            json["problems"].push_back(problemJson(trace, number, problem));
    }
    if (const std::optional<Index> first = trace.firstProblem())
        json["first_problem"] = problemJson(trace, *first, trace.steps[*first].problems.front());
    return lineOf(json);
}

std::string traceComparisonJson(const TracePair& pair) {
    const auto sideJson = [](const Trace& trace, Index number, Divergence::Topic topic) {
        const Step& step = trace.steps[number];
        return Json{{"step", number},
                    {"name", step.name},
                    {"file", step.site.file},
                    {"line", step.site.line},
                    {"value", wordsOn(topic, trace, step)}};
    };
    Json json{{"summary", verdictOf(pair).sentences()},
              {"compared_pixels", pair.comparison.comparedPixels},
              {"differences", Json::array()},
              {"notes", notesJson(checklistOf(pair))}};
    for (const Divergence& one : pair.comparison.divergences)
        json["differences"].push_back({{"id", nameOf(one.topic)},
                                       {"message", verdictOf(one, pair).sentences()},
                                       {"a", sideJson(pair.a, one.stepOfA, one.topic)},
                                       {"b", sideJson(pair.b, one.stepOfB, one.topic)}});
    return lineOf(json);
}

} // namespace ti
