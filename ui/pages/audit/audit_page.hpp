#pragma once

#include "ui/pages/audit/audit_model.hpp"
#include "ui/pages/page.hpp"
#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/images/tile_view.hpp"
#include "ui/widgets/layout/tool_row.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

/// A dataset's findings, the images of the chosen one, and plots of its labels.
class AuditPage : public Page {
public:
    explicit AuditPage(Context context);

private:
    void makeHeader(Context context);
    void connectGrid();
    void fillSplitMenu(QMenu& menu);
    void present();

    Workspace& m_workspace;
    AuditModel m_model;
    ToolRow* m_headerRow = nullptr;
    Label* m_title = new Label({}, TextStyle::Title, TextColour::Text, Label::Fit::Elide);
    Label* m_size = new Label({}, TextStyle::Body, TextColour::Quiet, Label::Fit::Line);
    Button* m_split = new Button;
    TileView* m_grid = new TileView(TileView::Flow::Grid, tr("The images"));
};

} // namespace ti::ui
