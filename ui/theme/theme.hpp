#pragma once

#include "ui/scenes/tone.hpp"
#include "ui/theme/metrics.hpp"

#include <QColor>
#include <QFont>
#include <QObject>

namespace ti::ui {

/// Every text colour has a contrast of at least 4.5 to 1 on each of these backgrounds.
enum class Background : std::uint8_t { Panel, Canvas, Field, Raised };
enum class TextColour : std::uint8_t { Text, Quiet, Link, Good, Suspect, Fault, Keyword, Number };
enum class TextStyle : std::uint8_t { Body, Strong, Title, Small, Heading, Mono };

[[nodiscard]] QColor colourOf(Background background);
[[nodiscard]] QColor colourOf(TextColour textColour);
[[nodiscard]] TextColour textColourOf(Tone tone);
/// The accent colour, which is the background for text in `onAccent`.
[[nodiscard]] QColor accent();
[[nodiscard]] QColor onAccent();
[[nodiscard]] QColor lineColour();
/// These two are the same in both themes, since an image can have any colour.
[[nodiscard]] QColor textColourOnImages();
[[nodiscard]] QColor shadeOnImages();
/// Returns the panel's background with a little of this colour mixed in.
[[nodiscard]] QColor tintOf(TextColour textColour);
/// Lightens or darkens a colour from outside the theme, so that it is readable on a panel.
[[nodiscard]] QColor legible(QColor colour);
[[nodiscard]] QFont fontOf(TextStyle textStyle);

/// Whether the window is light or dark. It follows the desktop until the user chooses.
class Theme : public QObject {
    Q_OBJECT
public:
    /// The first call gives the application its style and font, and `choose` its palette.
    [[nodiscard]] static Theme& instance();

    [[nodiscard]] bool isDark() const { return m_chosen.value_or(m_desktopIsDark); }
    [[nodiscard]] bool desktopIsDark() const { return m_desktopIsDark; }
    /// Without a value, the theme follows the desktop again.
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
