#pragma once

#include "core/meaning/basis.hpp"
#include "core/tensor/axes.hpp"

namespace ti {

struct AxesReading {
    Axes value;
    Basis basis = Basis::Inferred;
    bool ambiguous = false;
    /// Why another layout is possible too; empty if no other is.
    std::string doubt;

    /// The text of the layout line in the report.
    [[nodiscard]] std::string_view layoutName() const { return ambiguous ? "ambiguous" : nameOf(value.layout()); }
    /// The name of the layout, or the letters of the axes if they match no named layout.
    [[nodiscard]] std::string shownAs() const {
        return value.layout() == Layout::None ? value.letters() : std::string(nameOf(value.layout()));
    }
};

[[nodiscard]] AxesReading inferAxes(const Tensor& tensor);

} // namespace ti
