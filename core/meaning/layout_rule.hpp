#pragma once

#include "core/meaning/basis.hpp"
#include "core/tensor/axes.hpp"

namespace ti {

struct AxesReading {
    Axes value;
    Basis basis = Basis::Inferred;
    bool ambiguous = false;
    /// Why another reading is possible too; empty if none is.
    std::string doubt;

    /// The report's layout line.
    [[nodiscard]] std::string_view layoutName() const { return ambiguous ? "ambiguous" : nameOf(value.layout()); }
    /// The layout, or for axes that spell none their letters.
    [[nodiscard]] std::string shownAs() const {
        return value.layout() == Layout::None ? value.letters() : std::string(nameOf(value.layout()));
    }
};

[[nodiscard]] AxesReading inferAxes(const Tensor& tensor);

} // namespace ti
