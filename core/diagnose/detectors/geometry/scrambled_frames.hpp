#pragma once

#include "core/diagnose/engine/tensor_case.hpp"

namespace ti {

/// Detects the form of `scrambled-axes` that moves values between frames, so that no frame can be repaired alone.
void detectScrambledFrames(TensorCase& whole);

} // namespace ti
