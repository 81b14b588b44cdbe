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
    std::array<QRgb, 4> grounds; ///< In the order of `Ground`.
    std::array<QRgb, 8> inks;    ///< In the order of `Ink`.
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

QColor mixed(const QColor& ground, const QColor& ink, float share) {
    const auto mix = [share](float from, float to) { return from + share * (to - from); };
    return QColor::fromRgbF(mix(ground.redF(), ink.redF()), mix(ground.greenF(), ink.greenF()),
                            mix(ground.blueF(), ink.blueF()));
}

QPalette paletteOf(const Colours& colours) {
    const auto [panel, canvas, field, raised] = colours.grounds;
    const auto ink = [&](Ink which) { return QColor(colours.inks[static_cast<std::size_t>(which)]); };
    QPalette palette(QColor{raised}, QColor{panel});
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, ink(Ink::Text));
        palette.setColor(QPalette::Disabled, role, mixed(panel, ink(Ink::Quiet), 0.7F));
    }
    palette.setColor(QPalette::Base, field);
    palette.setColor(QPalette::AlternateBase, canvas);
    palette.setColor(QPalette::ToolTipBase, raised);
    palette.setColor(QPalette::PlaceholderText, ink(Ink::Quiet));
    palette.setColor(QPalette::Link, ink(Ink::Link));
    palette.setColor(QPalette::Highlight, kAccent);
    palette.setColor(QPalette::HighlightedText, onAccent());
    palette.setColor(QPalette::Mid, colours.line);
    return palette;
}

} // namespace

QColor colourOf(Ground ground) {
    return coloursOf(Theme::instance()).grounds[static_cast<std::size_t>(ground)];
}

QColor colourOf(Ink ink) {
    return coloursOf(Theme::instance()).inks[static_cast<std::size_t>(ink)];
}

Ink inkOf(Tone tone) {
    constexpr std::array kInks{Ink::Quiet, Ink::Good, Ink::Quiet, Ink::Suspect, Ink::Fault};
    return kInks[static_cast<std::size_t>(tone)];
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

QColor inkOnImages() {
    return Qt::white;
}

QColor shadeOnImages() {
    return {0, 0, 0, 160};
}

QColor tintOf(Ink ink) {
    constexpr float kTrace = 0.12F;
    return mixed(colourOf(Ground::Panel), colourOf(ink), kTrace);
}

QColor legible(QColor colour) {
    // Enough for the mid-tones that the channels are drawn in.
    constexpr float kTowardsText = 0.3F;
    return mixed(colour, colourOf(Ink::Text), kTowardsText);
}

QFont fontOf(Type type) {
    QFont font;
    font.setFamilies(type == Type::Mono ? QStringList{"JetBrains Mono", "monospace"}
                                        : QStringList{"Inter", "sans-serif"});
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setPixelSize(type == Type::Body || type == Type::Strong ? kBodyType : kSmallType);
    if (type == Type::Title)
        font.setPixelSize(kTitleType);
    if (type == Type::Strong || type == Type::Title || type == Type::Heading)
        font.setWeight(QFont::DemiBold);
    if (type == Type::Heading) {
        font.setCapitalization(QFont::AllUppercase);
        font.setLetterSpacing(QFont::PercentageSpacing, 104);
    }
    if (type == Type::Mono) // Ligatures would turn "..." and "::" into signs that cannot be typed.
        font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

Theme::Theme() : m_desktopIsDark(QApplication::palette().color(QPalette::Window).lightnessF() < 0.5F) {
    // The Python wheel bundles its fonts beside the program.
    for (const QFileInfo& font : QDir(QApplication::applicationDirPath() + "/fonts").entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(font.filePath());
    QApplication::setStyle(new FlatStyle);
    QApplication::setFont(fontOf(Type::Body));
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
