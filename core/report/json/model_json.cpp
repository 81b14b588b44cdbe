#include "core/report/json/json.hpp"

#include "core/base/strings.hpp"
#include "core/report/json/json_values.hpp"
#include "core/report/model_text.hpp"

namespace ti {
namespace {

Json jsonOf(const InputForm& form) {
    Json shape = Json::array();
    for (const Index size : form.shape)
        shape.push_back(size == InputForm::kAnySize ? Json() : Json(size));
    Json json{{"name", form.name}, {"shape", shape}, {"dtype", nameOf(form.dtype)}, {"layout", nameOf(form.layout)}};
    if (form.quantization)
        json["quantization"] = {{"scale", form.quantization->scales[0]},
                                {"zero_point", form.quantization->zeroPoints[0]}};
    return json;
}

} // namespace

Json modelJson(const Model& model, Dialect dialect) {
    const WantedValues& values = model.realValues ? *model.realValues : model.values;
    const auto constants = [&](const Triple& three) {
        return values.isKnown() ? Json(std::vector(three.begin(), three.begin() + (model.channels == 1 ? 1 : 3)))
                                : Json();
    };
    std::vector<std::string_view> either;
    for (const Family family : values.either)
        either.push_back(nameOf(family));
    return {{"name", model.name},
            {"input", model.input ? jsonOf(*model.input) : Json()},
            {"recipe",
             {{"family", nameOf(values.family)},
              {"name", values.isKnown() ? Json(values.recipe.name) : Json()},
              {"mean", constants(values.recipe.scaling.mean)},
              {"std", constants(values.recipe.scaling.deviation)},
              {"confidence", values.confidence},
              {"either", either},
              {"any_scale", values.isAnyScale},
              {"stated", values.stated},
              {"built_in", values.normalizes}}},
            {"channel_order",
             {{"value", nameOf(model.order.value)},
              {"confidence", model.order.confidence},
              {"stated", model.order.stated}}},
            {"evidence", model.evidence},
            {"verdict", trimmed(verdictOf(model).sentences())},
            {"code", preprocessingCode(model, dialect)}};
}

Json predictionsJson(const Predictions& predictions, const char* first, const char* second) {
    Json json = Json::object();
    for (const auto& [key, prediction] : {std::pair{first, &predictions.first}, {second, &predictions.second}}) {
        const auto& names = predictions.classNames;
        if (prediction->has_value() && prediction->value().detections)
            json["predictions"][key] = detectionsJson(*prediction->value().detections, names.get());
        for (const auto& [id, score] : prediction->has_value() ? prediction->value().classes : TopClasses{})
            json["predictions"][key].push_back({{"index", id},
                                                {"label", names && names->contains(id) ? Json(names->at(id)) : Json()},
                                                {"score", score}});
    }
    if (const std::optional<PredictionChange> change = predictions.change())
        json["answer"] = {
            {"changes", !change->isSame}, {"share", orNull(change->share)}, {"item", predictions.item.value_or(0)}};
    if (!predictions.problem.empty())
        json["not_run"] = predictions.problem;
    return json;
}

} // namespace ti
