#pragma once

#include "app/native/model_callbacks.hpp"
#include "core/model/run/runner.hpp"

namespace ti::native {

/// Runs a torch module or a function by asking Python. `model` is the description that Python has sent of it.
class PythonRunner : public Runner {
public:
    PythonRunner(InputForm form, const nlohmann::json& model, ModelCallbacks& callbacks);

    [[nodiscard]] bool seesInside() const override { return m_seesInside; }
    [[nodiscard]] std::vector<Tensor> run(const Tensor& input, Watched watched, const Control& control) override;
    [[nodiscard]] LayerValues runLayers(const Tensor& input, const Control& control) override;

private:
    [[nodiscard]] ModelCallbacks::Reply ask(const Tensor& input, std::string_view wanted, const Control& control);

    Index m_number; ///< Which of a call's models it is.
    bool m_seesInside;
    ModelCallbacks& m_callbacks;
};

} // namespace ti::native
