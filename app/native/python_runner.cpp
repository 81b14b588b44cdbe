#include "app/native/python_runner.hpp"

#include <fmt/format.h>

namespace ti::native {
namespace {

GraphNode nodeOf(const nlohmann::json& layer) {
    GraphNode node{.type = layer.at("op"), .inputs = layer.at("inputs"), .outputs = {layer.at("name")}};
    for (const auto& [name, value] : layer.at("attributes").items()) {
        if (value.is_array()) {
            node.integers[name] = value.get<std::vector<Index>>();
            node.attributes[name] = fmt::format("{}", fmt::join(node.integers[name], ", "));
        } else {
            node.attributes[name] =
                value.is_string() ? value.get<std::string>() : fmt::format("{:.4g}", value.get<double>());
        }
    }
    return node;
}

} // namespace

PythonRunner::PythonRunner(InputForm form, const nlohmann::json& model, ModelCallbacks& callbacks)
    : Runner(std::move(form)), m_number(model.value("number", 0)), m_seesInside(model.at("sees_inside")),
      m_callbacks(callbacks) {}

ModelCallbacks::Reply PythonRunner::ask(const Tensor& input, std::string_view wanted, const Control& control) {
    const nlohmann::json request{{"model", m_number},
                                 {"shape", input.shape},
                                 {"address", std::bit_cast<std::uintptr_t>(input.first())},
                                 {"wanted", wanted}};
    return m_callbacks.ask(request.dump(), control);
}

std::vector<Tensor> PythonRunner::run(const Tensor& input, Watched watched, const Control& control) {
    return ask(input, watched == Watched::Inside ? "samples" : "outputs", control).arrays;
}

LayerValues PythonRunner::runLayers(const Tensor& input, const Control& control) {
    const ModelCallbacks::Reply reply = ask(input, "layers", control);
    LayerValues run{.graph = {.format = ModelFormat::Module, .outputs = reply.fields.at("outputs")},
                    .input = reply.fields.at("input")};
    for (std::size_t number = 0; number < reply.arrays.size(); ++number) {
        const nlohmann::json& layer = reply.fields.at("layers").at(number);
        GraphNode node = nodeOf(layer);
        const std::string name = node.outputs[0];
        run.values.emplace(name,
                           LayerValues::Value{reply.arrays[number], parseDType(layer.at("dtype").get<std::string>())});
        if (layer.contains("weights")) {
            // Only the weights of a diverging layer are ever copied.
            const nlohmann::json request{{"model", m_number}, {"wanted", "weights"}, {"layer", name}};
            const auto load = [request, control, &callbacks = m_callbacks] {
                return callbacks.ask(request.dump(), control).arrays.at(0);
            };
            node.inputs.push_back(name + "#weights");
            run.graph.constants[node.inputs.back()] = {layer["weights"].get<Shape>(), load};
        }
        run.graph.nodes.push_back(std::move(node));
    }
    return run;
}

} // namespace ti::native
