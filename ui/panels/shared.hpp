#pragma once

#include "core/diagnose/distribution.hpp"
#include "core/render/sheet.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/parts.hpp"
#include "ui/widgets/plot.hpp"

#include <QPointer>

class QCheckBox;

/// What the tensor page and the comparison page both show.
namespace ti::ui {

/// Calls `refresh` whenever the current document or its content changes, and also with its view if `withView`.
void follow(const Workspace& workspace, QObject* receiver, bool withView, const std::function<void()>& refresh);

/// The current document if `page` is in front and its first reading is in; else null.
[[nodiscard]] Document* shownOn(const Workspace& workspace, Workspace::Page page);

/// Its frames fail if one of the sources changes.
[[nodiscard]] Scene sceneOf(const std::shared_ptr<const Sheet>& sheet, const Sources& sources);
/// Text made from the sources' values; empty if one of them has changed.
[[nodiscard]] QString textFrom(const Sources& sources, const std::function<QString()>& make);
[[nodiscard]] QImage thumbnailOf(const Rendition& rendition, int side);
/// The stored values of one element in the channels shown, and what they were as 8-bit pixels.
[[nodiscard]] QString valuesAt(const Rendition& rendition, Index x, Index y, const QString& separator = ", ");
[[nodiscard]] QString pixelsAt(const Rendition& rendition, Index x, Index y);
[[nodiscard]] std::vector<HistogramSeries> seriesOf(const Inspection& inspection, const Distribution& distribution);
/// Ties the zoom commands to a canvas while it is visible.
void connectZoom(const Commands& commands, Canvas* canvas);

/// The layout, memory order and channel order of one document.
class ReadingBar : public QWidget {
public:
    ReadingBar();
    void show(Document* document);

private:
    QPointer<Document> m_document;
    QComboBox* m_layout;
    QCheckBox* m_otherOrder;
    QComboBox* m_order;
};

/// The next action, with its code in a chosen language and a Copy button.
class ActionBox : public QWidget {
public:
    explicit ActionBox(Context context);
    void show(const Action* action);

private:
    Workspace& m_workspace;
    QLabel* m_text;
    QLabel* m_code;
    QScrollArea* m_codeArea;
    QComboBox* m_dialect;
};

} // namespace ti::ui
