#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/ops/codegen/dialect.hpp"

namespace ti {

/// The pieces of NumPy, torch or JAX code from which an operation makes its code.
class Python {
public:
    /// A number, or a name with the line that defines it.
    struct Constant {
        std::string name;
        std::string definition;
    };

    explicit Python(Dialect dialect) : m_dialect(dialect) {}

    [[nodiscard]] bool isTorch() const { return m_dialect == Dialect::Torch; }
    [[nodiscard]] bool isJax() const { return m_dialect == Dialect::Jax; }
    [[nodiscard]] std::string module() const;
    [[nodiscard]] std::string typeOf(DType dtype) const;
    /// `x` as another type.
    [[nodiscard]] std::string converted(DType dtype) const;
    /// One value for each channel along `axis`, which is counted from the end.
    [[nodiscard]] Constant constant(const std::string& name, const Triple& values, int axis) const;
    /// The same for any number of literals, with commas between them.
    [[nodiscard]] Constant list(const std::string& name, const std::string& literals, int axis) const;
    /// Runs `body` on some positions along the first axis.
    [[nodiscard]] std::string onItems(const std::string& body, const std::vector<Index>& items) const;

    /// The line that subscripts one axis of `x` with `what`.
    [[nodiscard]] static std::string subscripted(int axis, const std::string& what);

private:
    Dialect m_dialect;
};

} // namespace ti
