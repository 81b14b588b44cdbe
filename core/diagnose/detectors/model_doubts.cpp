#include "core/diagnose/detector.hpp"

namespace ti {

// These two need a model, so `holdToModel` makes them and no detector does.
const Detectors detectors::kModelScaling{};
const Detectors detectors::kModelOrder{};

} // namespace ti
