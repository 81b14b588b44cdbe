#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// How we come to believe a layout or channel order.
enum class Basis : std::uint8_t { Inferred, Declared, Chosen };

[[nodiscard]] std::string_view nameOf(Basis basis);

struct LayoutReading {
    Layout shownAs = Layout::None;
    Basis basis = Basis::Inferred;
    bool ambiguous = false;
    /// Why the other reading is possible too; empty if it is not.
    std::string doubt;

    [[nodiscard]] std::string_view name() const { return ambiguous ? "ambiguous" : nameOf(shownAs); }
};

[[nodiscard]] LayoutReading inferLayout(const Tensor& tensor);

} // namespace ti
