#pragma once

#include "core/meaning/sample/sample.hpp"
#include "core/render/rendition.hpp"

namespace ti {

/// One way to read a tensor's memory: with other choices or, for a headerless dump, with another dtype and shape.
struct Reading {
    Choices choices;
    std::optional<DumpSpec> dump;
    Rendition image; ///< No fault is undone in it, since wrong readings would then look right.
};

/// Every way to read the sample's main tensor, the likeliest first, each with an image of one item.
[[nodiscard]] std::vector<Reading> readingsOf(const Sample& sample, Index item, const Control& control);

/// The middle frame or slice of an inspected tensor, read with these axes.
[[nodiscard]] Rendition imageUnder(const Axes& axes, const Inspection& inspection);

} // namespace ti
