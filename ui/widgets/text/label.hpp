#pragma once

#include "ui/theme/theme.hpp"

#include <QLabel>

namespace ti::ui {

/// A label in one of the theme's text styles and colours. It never interprets HTML, because its text may come from a
/// file.
class Label : public QLabel {
public:
    enum class Fit : std::uint8_t {
        Wrap,  ///< Wraps at spaces, and can be selected with the mouse.
        Line,  ///< One line that takes the room it needs.
        Elide, ///< One line that is elided in the middle. The tooltip has the whole text.
    };

    explicit Label(const QString& text = {}, TextStyle textStyle = TextStyle::Body,
                   TextColour textColour = TextColour::Text, Fit fit = Fit::Wrap);

    /// Sets the text, and hides the label if it is empty.
    void say(const QString& text);
    void setPlainText(const QString& text);
    void setTextColour(TextColour textColour);
    [[nodiscard]] Fit fit() const { return m_fit; }
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    TextColour m_textColour;
    Fit m_fit;
};

/// A tooltip that shows the text as it is, and wraps.
[[nodiscard]] QString plainToolTip(const QString& text);

} // namespace ti::ui
