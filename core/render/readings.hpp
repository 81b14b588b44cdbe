#pragma once

#include "core/meaning/sample/sample.hpp"
#include "core/render/rendition.hpp"

namespace ti {

/// One way to read a tensor's memory: by other choices, or for a headerless dump as another dtype and shape.
struct Reading {
    Choices choices;
    std::optional<DumpSpec> dump;
    Rendition image; ///< With no fault undone, or the wrong readings would look right.
};

/// Every way to read the sample's main tensor, the likeliest first, each with an image of one item.
[[nodiscard]] std::vector<Reading> readingsOf(const Sample& sample, Index item, const Control& control);

/// The middle frame or slice of an inspected tensor, were these its axes.
[[nodiscard]] Rendition imageUnder(const Axes& axes, const Inspection& inspection);

} // namespace ti
