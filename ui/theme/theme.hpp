#pragma once

#include "ui/scenes/tone.hpp"
#include "ui/theme/metrics.hpp"

#include <QColor>
#include <QFont>
#include <QObject>

namespace ti::ui {

/// What is drawn on: every ink has a contrast of at least 4.5 to 1 on each of these.
enum class Ground : std::uint8_t { Panel, Canvas, Field, Raised };
enum class Ink : std::uint8_t { Text, Quiet, Link, Good, Suspect, Fault, Keyword, Number };
enum class Type : std::uint8_t { Body, Strong, Title, Small, Heading, Mono };

[[nodiscard]] QColor colourOf(Ground ground);
[[nodiscard]] QColor colourOf(Ink ink);
[[nodiscard]] Ink inkOf(Tone tone);
/// The one accent, as a ground for `onAccent`.
[[nodiscard]] QColor accent();
[[nodiscard]] QColor onAccent();
[[nodiscard]] QColor lineColour();
/// These two are the same in both themes, since an image can have any colour.
[[nodiscard]] QColor inkOnImages();
[[nodiscard]] QColor shadeOnImages();
/// The panel's ground with a trace of an ink.
[[nodiscard]] QColor tintOf(Ink ink);
/// A colour from elsewhere, made light or dark enough to be read on a panel.
[[nodiscard]] QColor legible(QColor colour);
[[nodiscard]] QFont fontOf(Type type);

/// Whether the window is light or dark. It follows the desktop until the user chooses.
class Theme : public QObject {
    Q_OBJECT
public:
    /// The first call gives the application its style and font, and `choose` its palette.
    [[nodiscard]] static Theme& instance();

    [[nodiscard]] bool isDark() const { return m_chosen.value_or(m_desktopIsDark); }
    [[nodiscard]] bool desktopIsDark() const { return m_desktopIsDark; }
    /// Nothing follows the desktop again.
    void choose(std::optional<bool> dark);

signals:
    void changed();

private:
    Theme();
    void apply();

    bool m_desktopIsDark = false;
    std::optional<bool> m_chosen;
};

} // namespace ti::ui
