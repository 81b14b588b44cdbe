#pragma once

#include "core/io/class_names.hpp"
#include "core/meaning/kind.hpp"
#include "core/meaning/recipes/scaling.hpp"
#include "core/meaning/targets/box_format.hpp"
#include "core/tensor/axes.hpp"

namespace ti {

/// What the user knows or chooses about one tensor. It overrides whatever would be inferred.
struct Choices {
    std::optional<Layout> layout;
    bool otherMemoryOrder = false;
    ChannelOrder order = ChannelOrder::Unknown;
    std::optional<Scaling> recipe; ///< The user's own mean and std, which is tried before the listed recipes.
    /// These layouts only resolve an ambiguous layout. If the layout is clear and differs, that is a mismatch.
    std::vector<Layout> expectedLayouts;
    std::optional<Kind> kind;
    std::optional<Axes> axes; ///< Axes that amount to a layout override `layout`.
    std::optional<BoxFormat> boxFormat;
    std::shared_ptr<const ClassNames> classNames;

    /// A copy without any layout or axes that were chosen for a tensor of another rank, such as an earlier version of
    /// the file.
    [[nodiscard]] Choices fittedTo(const Tensor& tensor) const;
};

} // namespace ti
