#include "core/trace/stored_model.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"

#include <nlohmann/json.hpp>

namespace ti {
namespace {

Family familyIn(const nlohmann::json& stored) {
    const std::string name = stored;
    return name == nameOf(Family::Other) ? Family::Other : parseFamily(name);
}

WantedValues wantedValuesIn(const nlohmann::json& stored) {
    WantedValues values{
        .confidence = stored.at("confidence"), .stated = stored.at("stated"), .normalizes = stored.at("built_in")};
    values.isAnyScale = stored.value("any_scale", false);
    if (stored.at("family").get<std::string>() != nameOf(Family::Unknown)) {
        values.family = familyIn(stored["family"]);
        values.recipe = recipeWith(
            Scaling::of(stored.at("mean").get<std::vector<double>>(), stored.at("std").get<std::vector<double>>()));
    }
    if (const nlohmann::json& either = stored.at("either"); either.size() == 2)
        values.either = {familyIn(either.at(0)), familyIn(either.at(1))};
    return values;
}

InputForm inputFormIn(const nlohmann::json& stored) {
    InputForm form{printable(stored.at("name").get<std::string>()), stored.at("shape"),
                   parseDType(stored.at("dtype").get<std::string>()),
                   parseLayout(stored.at("layout").get<std::string>())};
    const bool hasSizes = std::ranges::all_of(form.shape, [](Index size) { return size >= InputForm::kAnySize; });
    if (!hasSizes || std::ranges::count(layoutsOfRank(static_cast<int>(form.shape.size())), form.layout) == 0)
        reject("damaged trace: its model's input is not an image in {}", nameOf(form.layout));
    return form;
}

} // namespace

std::string storedModelJson(const Model& model) {
    const WantedValues& values = model.values;
    std::vector<std::string_view> either;
    for (const Family family : values.either)
        either.push_back(nameOf(family));
    nlohmann::json stored{{"name", model.name},
                          {"values",
                           {{"family", nameOf(values.family)},
                            {"mean", values.recipe.scaling.mean},
                            {"std", values.recipe.scaling.deviation},
                            {"confidence", values.confidence},
                            {"stated", values.stated},
                            {"built_in", values.normalizes},
                            {"any_scale", values.isAnyScale},
                            {"either", either}}},
                          {"order",
                           {{"value", nameOf(model.order.value)},
                            {"confidence", model.order.confidence},
                            {"stated", model.order.stated}}},
                          {"evidence", model.evidence}};
    if (model.channels)
        stored["channels"] = *model.channels;
    if (const std::optional<InputForm>& form = model.input)
        stored["input"] = {{"name", form->name},
                           {"shape", form->shape},
                           {"dtype", nameOf(form->dtype)},
                           {"layout", nameOf(form->layout)}};
    return stored.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Model parseStoredModel(const nlohmann::json& stored) {
    Model model{.name = printable(stored.at("name").get<std::string>()), .values = wantedValuesIn(stored.at("values"))};
    const nlohmann::json& order = stored.at("order");
    if (const std::string value = order.at("value"); value != nameOf(ChannelOrder::Unknown))
        model.order = {parseOrder(value), order.at("confidence"), order.at("stated")};
    for (const nlohmann::json& sentence : stored.at("evidence"))
        model.evidence.push_back(printable(sentence.get<std::string>()));
    if (stored.contains("channels"))
        model.channels = stored["channels"].get<Index>();
    if (stored.contains("input"))
        model.input = inputFormIn(stored["input"]);
    return model;
}

} // namespace ti
