#pragma once

#include "ui/pages/tensor/model/histogram_model.hpp"
#include "ui/pages/tensor/model/tensor_model.hpp"
#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/images/tile_view.hpp"
#include "ui/widgets/plots/histogram_plot.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

/// The histograms under the image, with the display range and its presets.
class HistogramPane : public QWidget {
public:
    HistogramPane(Context context, TensorModel& tensor);

private:
    void connectCommands();
    void plot();
    void followView();

    Context m_context;
    TensorModel& m_tensor;
    HistogramModel m_model;
    HistogramPlot* m_plot = new HistogramPlot(HistogramPlot::MeanAndStd::Visible);
    TileView* m_sparklines = new TileView(TileView::Flow::Strip, tr("Histogram of each channel"), Background::Panel);
    std::weak_ptr<const Inspection> m_sparklinesOf;
    Label* m_legend = new Label({}, TextStyle::Small, TextColour::Quiet);
    Button* m_range = new Button({}, Button::Look::Link);
    Button* m_itemOnly;
};

} // namespace ti::ui
