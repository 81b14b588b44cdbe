#pragma once

#include "ui/widgets/text/label.hpp"

namespace ti::ui {

/// A line of text with an outcome icon. After `setOnClick`, it responds to a click or Enter.
class MarkedLine : public QWidget {
public:
    explicit MarkedLine(Tone tone = Tone::Neutral, const QString& text = {}, TextStyle textStyle = TextStyle::Body);

    void set(Tone tone, const QString& text, const QString& detail = {});
    void setOnClick(std::function<void()> onClick);
    [[nodiscard]] Tone tone() const { return m_tone; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Tone m_tone = Tone::Neutral;
    TextStyle m_textStyle;
    Label* m_text;
    Label* m_detail = nullptr;
    std::function<void()> m_onClick;
};

} // namespace ti::ui
