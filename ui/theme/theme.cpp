#include "ui/theme/theme.hpp"

#include "ui/theme/desktop_scheme.hpp"
#include "ui/theme/flat_style.hpp"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QToolTip>

namespace ti::ui {
namespace {

struct Colours {
    std::array<QRgb, 4> backgrounds; ///< In the order of `Background`.
    std::array<QRgb, 8> textColours; ///< In the order of `TextColour`.
    QRgb line;
};

constexpr Colours kLight{{0xFBFBFC, 0xECEEF1, 0xFFFFFF, 0xE4E7EC},
                         {0x1A1D23, 0x555D6B, 0x2F4BC4, 0x126837, 0x855000, 0xB4201A, 0x6B34C0, 0x8A4700},
                         0xD6DAE1};
constexpr Colours kDark{{0x17191D, 0x0F1013, 0x0F1013, 0x272B34},
                        {0xE6E8EC, 0x9BA2AF, 0x93A9FF, 0x52CF86, 0xF5B544, 0xFF7B72, 0xC9A6FF, 0xF2BB66},
                        0x2D313A};
constexpr QRgb kAccent = 0x3B5BDB;

const Colours& coloursOf(const Theme& theme) {
    return theme.isDark() ? kDark : kLight;
}

QColor mixed(const QColor& background, const QColor& textColour, float share) {
    const auto mix = [share](float from, float to) { return from + share * (to - from); };
    return QColor::fromRgbF(mix(background.redF(), textColour.redF()), mix(background.greenF(), textColour.greenF()),
                            mix(background.blueF(), textColour.blueF()));
}

QPalette paletteOf(const Colours& colours) {
    const auto [panel, canvas, field, raised] = colours.backgrounds;
    const auto textColour = [&](TextColour which) {
        return QColor(colours.textColours[static_cast<std::size_t>(which)]);
    };
    QPalette palette(QColor{raised}, QColor{panel});
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, textColour(TextColour::Text));
        palette.setColor(QPalette::Disabled, role, mixed(panel, textColour(TextColour::Quiet), 0.7F));
    }
    palette.setColor(QPalette::Base, field);
    palette.setColor(QPalette::AlternateBase, canvas);
    palette.setColor(QPalette::ToolTipBase, raised);
    palette.setColor(QPalette::PlaceholderText, textColour(TextColour::Quiet));
    palette.setColor(QPalette::Link, textColour(TextColour::Link));
    palette.setColor(QPalette::Highlight, kAccent);
    palette.setColor(QPalette::HighlightedText, onAccent());
    palette.setColor(QPalette::Mid, colours.line);
    return palette;
}

} // namespace

QColor colourOf(Background background) {
    return coloursOf(Theme::instance()).backgrounds[static_cast<std::size_t>(background)];
}

QColor colourOf(TextColour textColour) {
    return coloursOf(Theme::instance()).textColours[static_cast<std::size_t>(textColour)];
}

TextColour textColourOf(Tone tone) {
    constexpr std::array kTextColours{TextColour::Quiet, TextColour::Good, TextColour::Quiet, TextColour::Suspect,
                                      TextColour::Fault};
    return kTextColours[static_cast<std::size_t>(tone)];
}

QColor accent() {
    return kAccent;
}

QColor onAccent() {
    return Qt::white;
}

QColor lineColour() {
    return coloursOf(Theme::instance()).line;
}

QColor textColourOnImages() {
    return Qt::white;
}

QColor shadeOnImages() {
    return {0, 0, 0, 160};
}

QColor tintOf(TextColour textColour) {
    constexpr float kTrace = 0.12F;
    return mixed(colourOf(Background::Panel), colourOf(textColour), kTrace);
}

QColor legible(QColor colour) {
    // Enough for the mid-tones that the channels are drawn in.
    constexpr float kTowardsText = 0.3F;
    return mixed(colour, colourOf(TextColour::Text), kTowardsText);
}

QFont fontOf(TextStyle textStyle) {
    QFont font;
    font.setFamilies(textStyle == TextStyle::Mono ? QStringList{"JetBrains Mono", "monospace"}
                                                  : QStringList{"Inter", "sans-serif"});
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setPixelSize(textStyle == TextStyle::Body || textStyle == TextStyle::Strong ? kBodyFontSize : kSmallFontSize);
    if (textStyle == TextStyle::Title)
        font.setPixelSize(kTitleFontSize);
    if (textStyle == TextStyle::Strong || textStyle == TextStyle::Title || textStyle == TextStyle::Heading)
        font.setWeight(QFont::DemiBold);
    if (textStyle == TextStyle::Heading) {
        font.setCapitalization(QFont::AllUppercase);
        font.setLetterSpacing(QFont::PercentageSpacing, 104);
    }
    if (textStyle == TextStyle::Mono) // Ligatures would turn "..." and "::" into signs that cannot be typed.
        font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

Theme::Theme() : m_desktopIsDark(QApplication::palette().color(QPalette::Window).lightnessF() < 0.5F) {
    // The Python wheel bundles its fonts beside the program.
    for (const QFileInfo& font : QDir(QApplication::applicationDirPath() + "/fonts").entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(font.filePath());
    QApplication::setStyle(new FlatStyle);
    QApplication::setFont(fontOf(TextStyle::Body));
    auto* desktop = new DesktopScheme(QApplication::instance());
    connect(desktop, &DesktopScheme::changed, this, [this](bool dark) {
        m_desktopIsDark = dark;
        apply();
    });
}

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

void Theme::choose(std::optional<bool> dark) {
    m_chosen = dark;
    apply();
}

void Theme::apply() {
    const QPalette palette = paletteOf(coloursOf(*this));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    emit changed();
}

} // namespace ti::ui
