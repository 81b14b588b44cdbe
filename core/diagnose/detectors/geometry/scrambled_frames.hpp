#pragma once

#include "core/diagnose/engine/tensor_case.hpp"

namespace ti {

/// The form of `scrambled-axes` that moves values from one frame to another, so that no frame can be mended alone.
void detectScrambledFrames(TensorCase& whole);

} // namespace ti
