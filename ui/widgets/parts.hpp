#pragma once

#include "core/render/colour_map.hpp"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>

#include <functional>

class QComboBox;
class QScrollArea;
class QToolButton;

/// Small building blocks. Every label made here shows its text as plain text, wherever that came from.
namespace ti::ui {

enum class Tone : std::uint8_t { Neutral, Good, Risk, Fault };
enum class Type : std::uint8_t { Body, Strong, Headline, Quiet, Code };

/// Legible on light and dark palettes.
[[nodiscard]] QColor colourOf(Tone tone);

/// Wraps, and can be selected with the mouse.
[[nodiscard]] QLabel* label(const QString& text = {}, Type type = Type::Body, const char* name = "");
/// One line that takes only the room it needs.
[[nodiscard]] QLabel* tag(const QString& text);
[[nodiscard]] QToolButton* button(QAction* action, const QString& text = {});
[[nodiscard]] QComboBox* choice(const QStringList& items, const QString& hint, const char* name);
/// Picks the next item as the user would.
void advance(QComboBox* box);

/// A null widget stands for a stretch.
[[nodiscard]] QHBoxLayout* row(std::initializer_list<QWidget*> widgets);
[[nodiscard]] QScrollArea* scrolling(QLayout* content);
void clear(QLayout* layout);

/// Asks without blocking. A `suggestion` makes it a save dialog, and an empty `filter` asks for a folder.
void askForPaths(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion,
                 std::function<void(const QStringList&)> chosen);
/// Offers a list at the window's middle, for mouse or keys.
void askForChoice(QWidget* parent, const QStringList& items, const std::function<void(int)>& chosen);

/// A heading and a text beside a coloured edge.
class Card : public QFrame {
public:
    Card(Tone tone, const QString& heading, const QString& text, std::function<void()> onClick = {});

    void set(Tone tone, const QString& heading, const QString& text = {});
    [[nodiscard]] QLabel* heading() const { return m_heading; }
    [[nodiscard]] QHBoxLayout* side() const { return m_layout; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    Tone m_tone = Tone::Neutral;
    QLabel* m_heading;
    QLabel* m_text;
    QHBoxLayout* m_layout;
    std::function<void()> m_onClick;
};

class ColourBar : public QWidget {
public:
    ColourBar();
    void set(ColourMap map, std::pair<double, double> ends);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ColourMap m_map = ColourMap::Grey;
    std::pair<double, double> m_ends;
};

} // namespace ti::ui
