#pragma once

#include "ui/theme/theme.hpp"

#include <QLabel>

namespace ti::ui {

/// Plain text, wherever that came from, in one of the theme's types and inks.
class Label : public QLabel {
public:
    enum class Fit : std::uint8_t {
        Wrap,  ///< At spaces. It can be selected with the mouse.
        Line,  ///< One line that takes the room it needs.
        Elide, ///< One line that gives way in the middle, and is whole in its tooltip.
    };

    explicit Label(const QString& text = {}, Type type = Type::Body, Ink ink = Ink::Text, Fit fit = Fit::Wrap);

    /// Hides the label while there is nothing to say.
    void say(const QString& text);
    void setWords(const QString& text);
    void setInk(Ink ink);
    [[nodiscard]] Fit fit() const { return m_fit; }
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Ink m_ink;
    Fit m_fit;
};

/// A tooltip that shows the text as it is, and wraps.
[[nodiscard]] QString plainToolTip(const QString& text);

} // namespace ti::ui
