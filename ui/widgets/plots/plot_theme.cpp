#include "ui/widgets/plots/plot_theme.hpp"

#include "ui/theme/theme.hpp"

#include <qcustomplot.h>

namespace ti::ui {

void applyTheme(QCustomPlot& plot) {
    plot.setBackground(colourOf(Background::Panel));
    for (const QCPAxisRect* area : plot.axisRects()) {
        for (QCPAxis* axis : area->axes()) {
            axis->setBasePen(QPen(lineColour()));
            axis->setTickPen(Qt::NoPen);
            axis->setSubTicks(false);
            axis->setTickLabelColor(colourOf(TextColour::Quiet));
            axis->setTickLabelFont(fontOf(TextStyle::Mono));
            axis->setTickLabelPadding(2);
            axis->setNumberFormat("g");
            axis->setPadding(0);
            axis->grid()->setVisible(false);
        }
    }
    plot.replot(QCustomPlot::rpQueuedReplot);
}

} // namespace ti::ui
