#pragma once

#include "core/base/index.hpp"

#include <QList>

#include <optional>

namespace ti::ui {

/// The signal-to-noise ratio at each layer, in dB.
struct SqnrCurve {
    QList<double> values;
    QList<double> least; ///< What the precision explains.
    double best = 0;     ///< What rounding alone leaves.
    std::optional<Index> diverging;
};

} // namespace ti::ui
