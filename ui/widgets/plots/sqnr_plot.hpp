#pragma once

#include "ui/scenes/sqnr_curve.hpp"

#include <QWidget>

class QCustomPlot;

namespace ti::ui {

/// A curve over the layers, in the band of what is sound. A click chooses the nearest layer.
class SqnrPlot : public QWidget {
    Q_OBJECT
public:
    SqnrPlot();

    void setCurve(SqnrCurve curve, Index current);

signals:
    void chosen(ti::Index layer);

private:
    void draw();

    QCustomPlot* m_plot;
    SqnrCurve m_curve;
    Index m_current = 0;
};

} // namespace ti::ui
