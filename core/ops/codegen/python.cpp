#include "core/ops/codegen/python.hpp"

#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"

#include <fmt/core.h>

namespace ti {

std::string Python::module() const {
    if (isTorch())
        return "torch";
    return isJax() ? "jnp" : "np";
}

std::string Python::typeOf(DType dtype) const {
    if (m_dialect == Dialect::NumPy && !isNativeNumPyDType(dtype))
        return fmt::format("__import__(\"ml_dtypes\").{}", nameOf(dtype));
    return fmt::format("{}.{}{}", module(), nameOf(dtype), dtype == DType::Bool && !isTorch() ? "_" : "");
}

std::string Python::converted(DType dtype) const {
    return fmt::format("x.{}({})", isTorch() ? "to" : "astype", typeOf(dtype));
}

Python::Constant Python::constant(const std::string& name, const Triple& values, int axis) const {
    if (values[0] == values[1] && values[1] == values[2])
        return {literalOf(values[0]), ""};
    return list(name, joined({literalOf(values[0]), literalOf(values[1]), literalOf(values[2])}), axis);
}

Python::Constant Python::list(const std::string& name, const std::string& literals, int axis) const {
    const std::string array = isTorch() ? fmt::format("torch.tensor([{}], device=x.device)", literals)
                                        : fmt::format("{0}.array([{1}], {0}.float32)", module(), literals);
    const std::vector<std::string> laterAxes(-axis - 1, "None");
    const std::string broadcast = laterAxes.empty() ? "" : "[:, " + joined(laterAxes) + "]";
    return {name, fmt::format("{} = {}{}\n", name, array, broadcast)};
}

std::string Python::onItems(const std::string& body, const std::vector<Index>& items) const {
    if (isJax())
        return fmt::format(
            "batch, items = x, jnp.array({})\nx = batch[items]\n{}\nx = batch.at[items].set(x.astype(batch.dtype))",
            indexText(items), body);
    return fmt::format("batch, items = x.{}(), {}\nx = batch[items]\n{}\nbatch[items] = x{}\nx = batch",
                       isTorch() ? "clone" : "copy", indexText(items), body, isTorch() ? ".to(batch.dtype)" : "");
}

std::string Python::subscripted(int axis, const std::string& what) {
    std::vector<std::string> parts(axis < 0 ? -axis - 1 : axis, ":");
    parts.insert(axis < 0 ? parts.begin() : parts.end(), what);
    return fmt::format("x = x[{}{}]", axis < 0 ? "..., " : "", joined(parts));
}

} // namespace ti
