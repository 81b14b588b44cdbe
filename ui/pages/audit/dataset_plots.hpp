#pragma once

#include "ui/pages/audit/audit_model.hpp"
#include "ui/widgets/plots/bar_plot.hpp"
#include "ui/widgets/plots/scatter_plot.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

/// The counts of the classes in each split, and the sizes and centres of the boxes. It hides itself if there are none.
class DatasetPlots : public QWidget {
public:
    explicit DatasetPlots(const AuditModel& model);

private:
    void refresh();
    void plotClasses(const Audit& audit);
    void plotBoxes(const Audit& audit);

    const AuditModel& m_model;
    Label* m_classesTitle = new Label({}, TextStyle::Heading, TextColour::Quiet, Label::Fit::Elide);
    BarPlot* m_classes = new BarPlot(tr("The count of each class"));
    ScatterPlot* m_sizes = new ScatterPlot(tr("Box sizes"));
    ScatterPlot* m_centres = new ScatterPlot(tr("Box centres"));
    QWidget* m_boxes;
};

} // namespace ti::ui
