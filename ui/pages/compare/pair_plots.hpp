#pragma once

#include "ui/pages/compare/plots_model.hpp"
#include "ui/state/context.hpp"

#include <QWidget>

namespace ti::ui {

/// The plots under the two images.
class PairPlots : public QWidget {
public:
    PairPlots(Context context, const CompareModel& compare);

private:
    PlotsModel m_model;
};

} // namespace ti::ui
