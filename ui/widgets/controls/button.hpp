#pragma once

#include "ui/theme/theme.hpp"

#include <QAbstractButton>

#include <functional>

class QMenu;

namespace ti::ui {

/// Every button of the window. Its text is plain, with no mnemonic.
class Button : public QAbstractButton {
public:
    enum class Look : std::uint8_t {
        Chip,
        Primary,
        Link,    ///< Only text, until the mouse is on it.
        Segment, ///< One of a `SegmentedControl`.
        Fold,    ///< A link with an arrow that shows whether its section is expanded.
    };

    explicit Button(const QString& text = {}, Look look = Look::Chip);
    /// Triggers the action, and follows whether that is enabled and checked.
    Button(QAction* action, const QString& text, Look look = Look::Chip);

    /// Says what the button is for, in its tooltip and to screen readers.
    void describe(const QString& purpose);
    /// A suspect or faulty one is tinted and marked.
    void setTone(Tone tone);
    [[nodiscard]] Tone tone() const { return m_tone; }
    void setLook(Look look);
    /// Adds an arrow, which shows that a click opens a menu or a drawer.
    void showArrow();
    /// `fill` rebuilds the menu at each click.
    void setMenu(std::function<void(QMenu&)> fill);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void nextCheckState() override;

private:
    [[nodiscard]] bool isMarked() const { return m_tone >= Tone::Suspect; }
    [[nodiscard]] bool isAccented() const;
    [[nodiscard]] QString shownText() const;
    [[nodiscard]] QMargins padding() const;
    [[nodiscard]] QColor fill() const;
    [[nodiscard]] QColor textColour() const;

    Look m_look;
    Tone m_tone = Tone::Neutral;
    bool m_hasArrow = false;
    bool m_followsAction = false;
};

} // namespace ti::ui
