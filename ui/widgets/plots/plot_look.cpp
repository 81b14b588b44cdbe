#include "ui/widgets/plots/plot_look.hpp"

#include "ui/theme/theme.hpp"

#include <qcustomplot.h>

namespace ti::ui {

void dress(QCustomPlot& plot) {
    plot.setBackground(colourOf(Ground::Panel));
    for (const QCPAxisRect* area : plot.axisRects()) {
        for (QCPAxis* axis : area->axes()) {
            axis->setBasePen(QPen(lineColour()));
            axis->setTickPen(Qt::NoPen);
            axis->setSubTicks(false);
            axis->setTickLabelColor(colourOf(Ink::Quiet));
            axis->setTickLabelFont(fontOf(Type::Mono));
            axis->setTickLabelPadding(2);
            axis->setNumberFormat("g");
            axis->setPadding(0);
            axis->grid()->setVisible(false);
        }
    }
    plot.replot(QCustomPlot::rpQueuedReplot);
}

} // namespace ti::ui
