#include "app/native/live_model.hpp"

#include "app/native/request.hpp"
#include "core/model/run/runner.hpp"

namespace ti::native {
namespace {

class PythonRunner : public Runner {
public:
    PythonRunner(InputForm form, bool seesInside, ModelCallbacks& callbacks)
        : Runner(std::move(form)), m_seesInside(seesInside), m_callbacks(callbacks) {}

    [[nodiscard]] bool seesInside() const override { return m_seesInside; }

    [[nodiscard]] std::vector<Tensor> run(const Tensor& input, Watched watched, const Control& control) override {
        const nlohmann::json runRequest{{"shape", input.shape},
                                        {"address", std::bit_cast<std::uintptr_t>(input.first())},
                                        {"inside", watched == Watched::Inside}};
        return m_callbacks.ask(runRequest.dump(), control);
    }

private:
    bool m_seesInside;
    ModelCallbacks& m_callbacks;
};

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

} // namespace

ModelPtr modelOf(const nlohmann::json& model, const std::function<InspectedSample()>& fed, ModelCallbacks& callbacks,
                 const Inspector& inspector) {
    if (const std::optional<Path> file = fileOf(model))
        return inspector.openModel(*file, {.python = model.at("python")});
    const bool isModule = model.at("is_module");
    LiveModel live{.name = model.at("name"),
                   .runner = std::make_shared<PythonRunner>(formLike(*fed().inspection, isModule),
                                                            model.at("sees_inside"), callbacks),
                   .configs = model.at("configs")};
    if (model.contains("weights"))
        live.weights = sourceOf(model["weights"], inspector);
    if (model.contains("built_in"))
        live.builtIn = {.scaling = {model["built_in"].at("mean"), model["built_in"].at("std")},
                        .source = "When run, it",
                        .movesChannels = model["built_in"].at("moves_channels")};
    return inspector.openModel(live);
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
