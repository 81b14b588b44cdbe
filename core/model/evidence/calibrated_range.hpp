#pragma once

#include "core/model/evidence/beliefs.hpp"

namespace ti {

/// The values that a quantized model can tell apart at its input. Calibration set them from real input.
struct CalibratedRange {
    double low = 0;
    double high = 0;
    bool symmetric = false; ///< It was made so, and only its longer half says anything.

    [[nodiscard]] double likelihoodUnder(const InputGuess& guess) const;
    [[nodiscard]] std::string sentence() const;
};

} // namespace ti
