#include "core/report/json/json.hpp"
#include "core/report/layers/layers_text.hpp"

namespace ti {
namespace {

Json nameOrNull(const std::string& name) {
    return name.empty() ? Json() : Json(name);
}

Json layerJson(const ComparedLayer& layer) {
    // JSON has no infinity, and a script that asks for a least SQNR must not get null for equal values.
    constexpr double kSqnrOfEqual = 300;
    Json json{{"a", nameOrNull(layer.nameInA)},
              {"b", layer.nameInB},
              {"op", nameOrNull(layer.op)},
              {"shape", layer.b.shape},
              {"sqnr_db", nullptr},
              {"cosine", nullptr},
              {"max_abs", nullptr}};
    if (layer.error)
        json.update({{"sqnr_db", std::min(layer.error->sqnr, kSqnrOfEqual)},
                     {"cosine", layer.error->cosine},
                     {"max_abs", layer.error->largest}});
    return json;
}

Json divergenceJson(const ModelComparison& comparison) {
    if (!comparison.diverging || !comparison.explanation)
        return nullptr;
    const ComparedLayer& layer = comparison.layers[*comparison.diverging];
    const std::optional<LayerCause> cause = comparison.explanation->cause;
    return {{"a", nameOrNull(layer.nameInA)},
            {"b", layer.nameInB},
            {"op", nameOrNull(layer.op)},
            {"cause", cause ? Json(kLayerCauseNames[static_cast<std::size_t>(*cause)]) : Json()}};
}

} // namespace

Json modelComparisonJson(const ModelComparison& comparison) {
    const NextStep next = nextStepOf(comparison);
    Json json{{"verdict", nameOf(comparison.verdict)},
              {"summary", verdictOf(comparison).sentences()},
              {"first_divergence", divergenceJson(comparison)},
              {"precision", comparison.precision.name},
              {"layers", Json::array()},
              {"answer", {{"agreement", nullptr}, {"inputs", 0}}},
              {"action", {{"text", next.text}, {"code", next.code}}},
              {"notes", Json::array()}};
    for (const ComparedLayer& layer : comparison.layers)
        json["layers"].push_back(layerJson(layer));
    for (const CheckLine& line : checklistOf(comparison))
        json["notes"].push_back(line.text);
    if (const std::optional<AnswerAgreement>& answers = comparison.answers) {
        json["answer"]["inputs"] = answers->inputs;
        if (answers->judged > 0)
            json["answer"]["agreement"] = static_cast<double>(answers->same) / static_cast<double>(answers->judged);
    }
    return json;
}

} // namespace ti
