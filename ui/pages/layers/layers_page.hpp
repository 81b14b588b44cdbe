#pragma once

#include "ui/pages/layers/layers_model.hpp"
#include "ui/pages/page.hpp"
#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/controls/segmented_control.hpp"
#include "ui/widgets/images/tile_view.hpp"
#include "ui/widgets/layout/tool_row.hpp"
#include "ui/widgets/plots/sqnr_plot.hpp"
#include "ui/widgets/text/label.hpp"

#include <QTreeWidget>

namespace ti::ui {

/// The layers of two models, the chosen one's channels in A and B, and the curve of their agreement.
class LayersPage : public Page {
public:
    explicit LayersPage(Context context);

private:
    void makeHeader();
    [[nodiscard]] QWidget* makeList();
    [[nodiscard]] QWidget* makeChannels();
    [[nodiscard]] QWidget* makePlot();
    void presentComparison();
    void presentChoice();
    void presentChannels();

    Context m_context;
    LayersModel m_model;
    ToolRow* m_headerRow = nullptr;
    Label* m_title = new Label({}, TextStyle::Title, TextColour::Text, Label::Fit::Elide);
    Button* m_input = new Button;
    Label* m_count = new Label({}, TextStyle::Heading, TextColour::Quiet, Label::Fit::Line);
    QTreeWidget* m_list = new QTreeWidget;
    QWidget* m_channels = nullptr;
    SegmentedControl* m_views = nullptr;
    Label* m_layerText = new Label({}, TextStyle::Body, TextColour::Quiet);
    std::array<TileView*, 3> m_rows{};
    QWidget* m_plotPane = nullptr;
    Label* m_band = new Label({}, TextStyle::Small, TextColour::Quiet, Label::Fit::Elide);
    SqnrPlot* m_plot = new SqnrPlot;
};

} // namespace ti::ui
