#include "ui/widgets/text/code_highlighter.hpp"

#include "ui/theme/theme.hpp"

#include <QRegularExpression>

namespace ti::ui {

CodeHighlighter::CodeHighlighter(QTextDocument* document) : QSyntaxHighlighter(document) {
    connect(&Theme::instance(), &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
}

void CodeHighlighter::highlightBlock(const QString& text) {
    // Python's floor division is written as a C++ comment is, but never follows a semicolon or starts a line.
    static const QRegularExpression kToken(
        R"((#.*|(?<=;)\s*//.*|^\s*//.*))"
        R"(|(\b(?:assert|import|from|as|for|in|if|None|True|False)\b|\b[A-Za-z_]\w*(?=\()))"
        R"(|(\b\d[\d.]*(?:e[-+]?\d+)?[fF]?|"[^"]*"))");
    constexpr std::array kColourOfGroup{TextColour::Quiet, TextColour::Keyword, TextColour::Number};
    for (const QRegularExpressionMatch& token : kToken.globalMatch(text))
        setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
                  colourOf(kColourOfGroup[token.lastCapturedIndex() - 1]));
}

} // namespace ti::ui
