#pragma once

#include "core/model/evidence/beliefs.hpp"

namespace ti {

/// The range of input values that a quantized model can represent. Calibration derived it from real input.
struct CalibratedRange {
    double low = 0;
    double high = 0;
    bool symmetric = false; ///< The range was forced to be symmetric, so only its largest magnitude is evidence.

    /// The real values of a whole 8-bit type.
    [[nodiscard]] static CalibratedRange of(DType dtype, double scale, double zeroPoint);

    [[nodiscard]] double likelihoodUnder(const InputGuess& guess) const;
    [[nodiscard]] std::string sentence() const;
};

} // namespace ti
