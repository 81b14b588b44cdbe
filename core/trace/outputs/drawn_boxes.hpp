#pragma once

#include "core/trace/targets/motion.hpp"

namespace ti {

struct Trace;

/// How the rectangles that a line draws on an image relate to what the model detected in it.
struct DrawnBoxes {
    Index step = 0;
    Motion toInput;           ///< From the image that is drawn on to the model's input.
    Index inPlace = 0;        ///< The rectangles that lie on a detected object.
    Index misplaced = 0;      ///< Those that are a detection which was mapped back wrongly.
    std::string_view mistake; ///< Completes "the boxes are drawn ...".
};

/// Fills `trace.drawings`, and has the steps of outputs and drawings shown on their images.
void followDetections(Trace& trace);

} // namespace ti
