#pragma once

#include <QSyntaxHighlighter>

namespace ti::ui {

/// Colours the calls, numbers and comments of Python and C++.
class CodeColouring : public QSyntaxHighlighter {
public:
    explicit CodeColouring(QTextDocument* document);

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace ti::ui
