#pragma once

#include "ui/pages/audit/audit_model.hpp"
#include "ui/pages/page.hpp"
#include "ui/pages/verdict/verdict_column.hpp"
#include "ui/widgets/images/canvas.hpp"
#include "ui/widgets/images/tile_view.hpp"

namespace ti::ui {

/// A folder as thumbnails grouped by cause, with the selected file beside them.
class AuditPage : public Page {
public:
    explicit AuditPage(Context context);

private:
    void presentFiles();
    void presentSelection();

    Workspace& m_workspace;
    AuditModel m_model;
    Label* m_title = new Label({}, TextStyle::Title, TextColour::Text, Label::Fit::Elide);
    MarkedLine* m_summary = new MarkedLine(Tone::Neutral, {}, TextStyle::Strong);
    TileView* m_grid = new TileView(TileView::Flow::Grid, tr("Files by cause"));
    Label* m_name = new Label({}, TextStyle::Strong, TextColour::Text, Label::Fit::Elide);
    VerdictHead* m_cause = new VerdictHead;
    Canvas* m_preview = new Canvas;
    QWidget* m_selection;
    VerdictColumn* m_verdict;
    Job m_previewJob{Job::Pool::Drawing, [this](const QString& cause) { m_preview->setScene({}, cause); }};
};

} // namespace ti::ui
