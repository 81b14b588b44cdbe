#pragma once

#include <QSyntaxHighlighter>

namespace ti::ui {

/// Colours the calls, numbers and comments of Python and C++.
class CodeHighlighter : public QSyntaxHighlighter {
public:
    explicit CodeHighlighter(QTextDocument* document);

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace ti::ui
