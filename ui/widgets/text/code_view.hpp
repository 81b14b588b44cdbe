#pragma once

#include <QTextEdit>

namespace ti::ui {

/// Monospaced text at its full height. A long line wraps at a space, under an indent.
class CodeView : public QTextEdit {
public:
    enum class Colouring : std::uint8_t { None, Code };

    explicit CodeView(Colouring colouring);

    void setCode(const QString& code);
    /// Shows one line, elided instead of wrapped. The tooltip has the whole line.
    void setCutLine(const QString& line);
    /// Tints the lines that differ from those of `other`.
    void markLinesUnlike(const QString& other);
    [[nodiscard]] QSize sizeHint() const override { return {0, height()}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void tintLines();

    QString m_other;
    QString m_cutLine;
};

} // namespace ti::ui
