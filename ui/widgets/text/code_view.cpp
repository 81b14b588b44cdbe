#include "ui/widgets/text/code_view.hpp"

#include "ui/theme/theme.hpp"
#include "ui/widgets/text/code_highlighter.hpp"
#include "ui/widgets/text/label.hpp"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QWheelEvent>

namespace ti::ui {

CodeView::CodeView(Colouring colouring) {
    setReadOnly(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setAcceptDrops(false);
    setFocusPolicy(Qt::ClickFocus);
    setFrameShape(QFrame::NoFrame);
    setFont(fontOf(TextStyle::Mono));
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    document()->setDocumentMargin(0);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](QSizeF size) { setFixedHeight(qCeil(size.height())); });
    connect(&Theme::instance(), &Theme::changed, this, [this] { tintLines(); });
    if (colouring == Colouring::Code)
        new CodeHighlighter(document());
}

void CodeView::setCode(const QString& code) {
    constexpr int kHangingIndent = 3 * kUnit;
    if (code == toPlainText())
        return;
    setPlainText(code);
    QTextBlockFormat format;
    format.setLeftMargin(kHangingIndent);
    format.setTextIndent(-kHangingIndent);
    QTextCursor all(document());
    all.select(QTextCursor::Document);
    all.mergeBlockFormat(format);
}

void CodeView::setCutLine(const QString& line) {
    m_cutLine = line;
    setLineWrapMode(NoWrap);
    setCode(fontMetrics().elidedText(line, Qt::ElideRight, viewport()->width()));
    setToolTip(toPlainText() == line ? QString() : plainToolTip(line.trimmed()));
}

void CodeView::resizeEvent(QResizeEvent* event) {
    QTextEdit::resizeEvent(event);
    if (!m_cutLine.isEmpty())
        setCutLine(m_cutLine);
}

void CodeView::markLinesUnlike(const QString& other) {
    m_other = other;
    tintLines();
}

void CodeView::tintLines() {
    const QStringList others = m_other.split('\n');
    QList<ExtraSelection> marked;
    for (QTextBlock line = document()->begin(); line.isValid() && !m_other.isEmpty(); line = line.next()) {
        if (line.text() == others.value(line.blockNumber()))
            continue;
        ExtraSelection selection{QTextCursor(line), {}};
        selection.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        selection.format.setBackground(tintOf(TextColour::Link));
        marked << selection;
    }
    setExtraSelections(marked);
}

void CodeView::wheelEvent(QWheelEvent* event) {
    event->ignore(); // The surrounding column scrolls instead.
}

} // namespace ti::ui
