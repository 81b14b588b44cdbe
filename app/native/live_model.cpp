#include "app/native/live_model.hpp"

#include "app/native/python_runner.hpp"
#include "app/native/request.hpp"

namespace ti::native {
namespace {

/// The form of one float32 item. A torch module takes NCHW, and a function takes the tensor's own layout.
InputForm formLike(const Inspection& fed, bool isModule) {
    const ImageView& view = fed.view;
    const Layout own = fed.layout() == Layout::None ? Layout::NCHW : fed.layout();
    const Layout layout = isModule || fed.tensor.imageFile ? Layout::NCHW : own;
    Shape shape{view.height(), view.width()};
    if (layout != Layout::HW)
        shape.insert(isChannelsFirst(layout) ? shape.begin() : shape.end(), view.channels());
    if (isBatched(layout))
        shape.insert(shape.begin(), 1);
    return {.shape = shape, .layout = layout};
}

ModelPtr openedModel(const nlohmann::json& model, const std::function<InputForm()>& form, ModelCallbacks& callbacks,
                     const Inspector& inspector, ModelOptions options) {
    if (const std::optional<Path> file = fileOf(model)) {
        options.python = model.at("python");
        return inspector.openModel(*file, options);
    }
    LiveModel live{.name = model.at("name"),
                   .runner = std::make_shared<PythonRunner>(form(), model, callbacks),
                   .configs = model.at("configs")};
    if (model.contains("weights"))
        live.weights = sourceOf(model["weights"], inspector);
    if (model.contains("built_in"))
        live.builtIn = {.scaling = {model["built_in"].at("mean"), model["built_in"].at("std")},
                        .source = "When run, it",
                        .movesChannels = model["built_in"].at("moves_channels")};
    return inspector.openModel(live, options);
}

} // namespace

ModelPtr modelOf(const nlohmann::json& model, const std::function<InspectedSample()>& fed, ModelCallbacks& callbacks,
                 const Inspector& inspector) {
    return openedModel(model, [&] { return formLike(*fed().inspection, model.at("is_module")); }, callbacks, inspector,
                       {});
}

Inspector::ModelOpener openerOfModel(const nlohmann::json& model, ModelCallbacks& callbacks) {
    const auto form = [&] {
        constexpr Index kAny = InputForm::kAnySize;
        return InputForm{.shape = {1, model.at("channels"), kAny, kAny}};
    };
    return [&, form](const Inspector& inspector, const ModelOptions& options) {
        return openedModel(model, form, callbacks, inspector, options);
    };
}

ModelPtr tracedModelOf(const nlohmann::json& model, const Inspector& inspector) {
    if (const std::optional<Path> file = fileOf(model))
        return inspector.openModel(*file, {.python = model.at("python")});
    return inspector.openModel({.name = model.at("name"),
                                .weights = sourceOf(model.at("weights"), inspector),
                                .configs = model.at("configs"),
                                .atFirstLayer = true});
}

} // namespace ti::native
