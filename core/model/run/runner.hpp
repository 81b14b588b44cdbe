#pragma once

#include "core/base/control.hpp"
#include "core/base/path.hpp"
#include "core/io/files/input_file.hpp"
#include "core/model/graph/graph.hpp"
#include "core/model/input_form.hpp"

namespace ti {

enum class Watched : std::uint8_t {
    Outputs, ///< The model's outputs, in full.
    Inside,  ///< A fixed sample of a few thousand activations of deep layers, or else of the outputs.
};

/// Every value that a model has computed in one run.
struct LayerValues {
    struct Value {
        Tensor tensor; ///< In float32 and C order.
        DType computedIn;
    };

    Graph graph;
    std::string input; ///< The name of the image in the graph.
    /// By their names in the graph. Those that are no tensors of numbers are missing.
    std::unordered_map<std::string, Value> values;
    std::optional<InputFile> file; ///< From which the graph's constants are loaded.
};

/// Something that runs a model. Any thread may use it.
class Runner {
public:
    explicit Runner(InputForm form) : m_form(std::move(form)) {}
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    virtual ~Runner() = default;

    /// The shape, dtype and layout that `run` takes.
    [[nodiscard]] const InputForm& form() const { return m_form; }
    /// Whether it can return the activations of inner layers.
    [[nodiscard]] virtual bool seesInside() const = 0;
    /// The files whose content decides its answers. Empty for a model in a running program.
    [[nodiscard]] virtual std::vector<Path> files() const { return {}; }
    /// Rejects if the model cannot be run. The message gives the cause, without the model's name.
    [[nodiscard]] virtual std::vector<Tensor> run(const Tensor& input, Watched watched, const Control& control) = 0;
    /// Runs the model with no operators fused, and rejects as `run` does.
    [[nodiscard]] virtual LayerValues runLayers(const Tensor& input, const Control& control) = 0;
    /// Frees its process and memory until the next run. If a run is under way, that happens when it ends.
    virtual void rest() {}

private:
    InputForm m_form;
};

} // namespace ti
