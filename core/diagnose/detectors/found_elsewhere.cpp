#include "core/diagnose/detector.hpp"

namespace ti {

// These two need a model, so `checkAgainstModel` makes them and no detector does.
const Detectors detectors::kModelScaling{};
const Detectors detectors::kModelOrder{};

// These need a trace.
const Detectors detectors::kModelForm{};
const Detectors detectors::kSecondSwap{};
const Detectors detectors::kSidesExchanged{};

} // namespace ti
