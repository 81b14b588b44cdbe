#pragma once

#include "core/base/control.hpp"
#include "core/model/input_form.hpp"

namespace ti {

enum class Watched : std::uint8_t {
    Outputs, ///< Whole.
    Inside,  ///< The same few thousand values, each time, of some deep layers; or of the outputs, if those are all.
};

/// Something that runs a model. Any thread may use it.
class Runner {
public:
    explicit Runner(InputForm form) : m_form(std::move(form)) {}
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    virtual ~Runner() = default;

    /// What `run` has to be given.
    [[nodiscard]] const InputForm& form() const { return m_form; }
    [[nodiscard]] virtual bool seesInside() const = 0;
    /// Rejects with the bare cause if the model cannot be run.
    [[nodiscard]] virtual std::vector<Tensor> run(const Tensor& input, Watched watched, const Control& control) = 0;
    /// Gives back what it holds until the next run, now or once the present one ends. It does not wait.
    virtual void rest() {}

private:
    InputForm m_form;
};

} // namespace ti
