#include "core/diagnose/script.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <fmt/format.h>

#include <numeric>

namespace ti {
namespace {

constexpr std::array<std::string_view, 4> kDialectNames{"numpy", "torch", "jax", "opencv"};

/// Spells each step as Python.
class PythonWriter {
public:
    explicit PythonWriter(Dialect dialect)
        : m_dialect(dialect), m_torch(dialect == Dialect::Torch), m_module(m_torch                   ? "torch"
                                                                           : dialect == Dialect::Jax ? "jnp"
                                                                                                     : "np") {}

    std::string operator()(const step::Comment& comment) const { return "# " + comment.text; }
    std::string operator()(const step::Cast& cast) const { return "x = " + converted(cast.dtype); }
    std::string operator()(const step::Multiply& multiply) const { return "x = x * " + literalOf(multiply.factor); }

    std::string operator()(const step::Normalize& normalize) const {
        const auto& [mean, deviation] = normalize.scaling;
        std::string lines;
        std::string value = converted(DType::Float32);
        if (mean != Triple{})
            value = fmt::format("({} - {})", value, constant("mean", mean, normalize.axis, lines));
        if (deviation != Triple{1, 1, 1})
            value += " / " + constant("std", deviation, normalize.axis, lines);
        return lines + "x = " + value;
    }

    std::string operator()(const step::Denormalize& denormalize) const {
        const auto& [mean, deviation] = denormalize.scaling;
        std::string lines;
        std::string value = converted(DType::Float32);
        if (deviation != Triple{1, 1, 1})
            value += " * " + constant("scale", deviation, denormalize.axis, lines);
        if (mean != Triple{})
            value += " + " + constant("offset", mean, denormalize.axis, lines);
        return lines + "x = " + value;
    }

    std::string operator()(const step::AddWrapping& add) const {
        std::string lines;
        const std::string shift = constant("shift", add.offsets, add.axis, lines);
        return lines + fmt::format("x = (x + {}) % 256", shift);
    }

    std::string operator()(const step::RoundLevels& /*round*/) const { return "x = x.round().clip(0, 255)"; }

    std::string operator()(const step::Transpose& transpose) const {
        return fmt::format("x = x.{}({})", m_torch ? "permute" : "transpose", fmt::join(transpose.order, ", "));
    }

    std::string operator()(const step::Reshape& reshape) const {
        return fmt::format("x = x.reshape({})", shapeText(reshape.shape));
    }

    std::string operator()(const step::AddAxis& add) const {
        return add.axis == 0 ? "x = x[None]" : fmt::format("x = x[{}]", at(add.axis, "None"));
    }

    std::string operator()(const step::Flip& flip) const {
        return m_torch ? fmt::format("x = x.flip({})", flip.axis) : fmt::format("x = x[{}]", at(flip.axis, "::-1"));
    }

    std::string operator()(const step::Slice& slice) const {
        return fmt::format("x = x[{}]", at(slice.axis, fmt::format("{}:{}", slice.first, slice.end)));
    }

    std::string operator()(const step::Reorder& reorder) const {
        const std::string order = indexText(reorder.order);
        return fmt::format("x = x[{}]",
                           at(reorder.axis, m_dialect == Dialect::Jax ? "jnp.array(" + order + ")" : order));
    }

    std::string operator()(const step::ZeroNonFinite& /*zero*/) const {
        return fmt::format("x = {}.nan_to_num(x, nan=0.0, posinf=0.0, neginf=0.0)", m_module);
    }

    std::string operator()(const step::SwapBytes& /*swap*/) const {
        if (m_torch)
            return "x = x.contiguous()[..., None].view(torch.uint8).flip(-1).view(x.dtype)[..., 0]";
        return m_dialect == Dialect::Jax ? "x = x[..., None].view(jnp.uint8)[..., ::-1].view(x.dtype)[..., 0]"
                                         : "x = x.byteswap()";
    }

    std::string operator()(const step::MoveTo& move) const {
        if (m_torch)
            return move.gpu ? "x = x.cuda()" : "x = x.cpu()";
        if (m_dialect == Dialect::Jax)
            return fmt::format("import jax\nx = jax.device_put(x, jax.devices(\"{}\")[0])", move.gpu ? "gpu" : "cpu");
        return "# A NumPy array always lives on the CPU.";
    }

    std::string operator()(const step::ConvertTo& convert) const {
        const std::string array = m_torch ? "x.detach().cpu().numpy()" : "x";
        switch (convert.backend) {
        case Backend::Torch: return m_torch ? "x = x" : "import numpy as np, torch\nx = torch.from_numpy(np.array(x))";
        case Backend::Jax: return fmt::format("import jax.numpy as jnp\nx = jnp.asarray({})", array);
        default: return fmt::format("import numpy as np\nx = np.asarray({})", array);
        }
    }

    std::string operator()(const step::Assert& expected) const {
        return fmt::format("assert tuple(x.shape) == {}\nassert x.dtype == {}", shapeText(expected.shape),
                           typeOf(expected.dtype));
    }

    [[nodiscard]] std::string onItems(const std::string& body, const std::vector<Index>& items) const {
        if (m_dialect == Dialect::Jax)
            return fmt::format(
                "batch, items = x, jnp.array({})\nx = batch[items]\n{}\nx = batch.at[items].set(x.astype(batch.dtype))",
                indexText(items), body);
        return fmt::format("batch, items = x.{}(), {}\nx = batch[items]\n{}\nbatch[items] = x{}\nx = batch",
                           m_torch ? "clone" : "copy", indexText(items), body, m_torch ? ".to(batch.dtype)" : "");
    }

private:
    [[nodiscard]] std::string typeOf(DType dtype) const {
        const bool foreignToNumPy =
            isFloat(dtype) && infoOf(dtype).significandBits < infoOf(DType::Float16).significandBits;
        if (m_dialect == Dialect::NumPy && foreignToNumPy)
            return fmt::format("__import__(\"ml_dtypes\").{}", nameOf(dtype));
        return fmt::format("{}.{}{}", m_module, nameOf(dtype), dtype == DType::Bool && !m_torch ? "_" : "");
    }

    [[nodiscard]] std::string converted(DType dtype) const {
        return fmt::format("x.{}({})", m_torch ? "to" : "astype", typeOf(dtype));
    }

    /// A subscript that applies `what` to one axis.
    static std::string at(int axis, const std::string& what) {
        std::vector<std::string> parts(axis < 0 ? -axis - 1 : axis, ":");
        parts.insert(axis < 0 ? parts.begin() : parts.end(), what);
        return (axis < 0 ? "..., " : "") + joined(parts);
    }

    /// A plain number if the channels share it, else a name that `lines` then defines.
    std::string constant(const std::string& name, const Triple& values, int axis, std::string& lines) const {
        if (values[0] == values[1] && values[1] == values[2])
            return literalOf(values[0]);
        const std::string list =
            fmt::format("[{}, {}, {}]", literalOf(values[0]), literalOf(values[1]), literalOf(values[2]));
        lines += m_torch ? fmt::format("{} = torch.tensor({}, device=x.device)", name, list)
                         : fmt::format("{0} = {1}.array({2}, {1}.float32)", name, m_module, list);
        lines += axis == -1 ? "\n" : "[:, None, None]\n";
        return name;
    }

    Dialect m_dialect;
    bool m_torch;
    std::string m_module;
};

} // namespace

std::string_view titleOf(Dialect dialect) {
    constexpr std::array<std::string_view, 4> kTitles{"NumPy", "PyTorch", "JAX", "OpenCV C++"};
    return kTitles[static_cast<std::size_t>(dialect)];
}

std::string_view nameOf(Dialect dialect) {
    return kDialectNames[static_cast<std::size_t>(dialect)];
}

Dialect parseDialect(std::string_view name) {
    for (const Dialect dialect : kDialects)
        if (nameOf(dialect) == lowered(name))
            return dialect;
    reject("unknown dialect '{}'; use {}", printable(name), fmt::join(kDialectNames, ", "));
}

std::string codeOf(const Script& script, Dialect dialect) {
    if (dialect == Dialect::OpenCv)
        return openCvCodeOf(script);
    const PythonWriter writer(dialect);
    std::vector<std::string> lines;
    for (const Step& step : script.steps)
        lines.push_back(std::visit(writer, step));
    return script.items.empty() ? joined(lines, "\n") : writer.onItems(joined(lines, "\n"), script.items);
}

step::Transpose toOrder(MemoryOrder order, int rank) {
    Shape axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    std::rotate(axes.end() - 3, axes.end() - (order == MemoryOrder::Planar ? 1 : 2), axes.end());
    return {axes};
}

std::string literalOf(double value) {
    return fmt::format("{:.9g}", value);
}

} // namespace ti
