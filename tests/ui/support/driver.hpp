#pragma once

#include "tests/support/fixtures.hpp"
#include "ui/state/commands.hpp"

#include <QTest>
#include <QWidget>

#include <functional>
#include <memory>

/// Like QVERIFY, but a failure prints the whole text.
#define TI_VERIFY_CONTAINS(text, fragment) QVERIFY2((text).contains(fragment), qPrintable(text))
#define TI_VERIFY_LACKS(text, fragment) QVERIFY2(!(text).contains(fragment), qPrintable(text))

class QMimeData;

namespace ti::test {

/// This timeout only ends a hang, so it is long enough for a loaded machine and a sanitizer.
inline constexpr int kPatienceMs = 60'000;

/// The element at which the tests read an image, unless they name another. window_inputs.py has the same.
inline constexpr QPoint kProbe(40, 60);
inline constexpr QSize kPhotoSize(128, 96);
/// The offset from an element to the same one in the image after the fix: the width of a test photo, and the gap.
inline constexpr QPoint kAfterFix(128 + 6, 0);

[[nodiscard]] bool showsDarkPalette(const QImage& screenshot);
/// Reads "r g b".
[[nodiscard]] QColor parseColour(const QString& text);
[[nodiscard]] QString colourText(const QColor& colour);
/// The text on the clipboard.
[[nodiscard]] QString copied();

/// Drives a window with real key, mouse and drop events. Each window has its own settings file.
/// It throws when a widget is missing or a wait never ends.
class Driver {
public:
    /// `settings` is the content of the settings file that the window finds.
    explicit Driver(const QByteArray& settings = {});
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver();

    /// Quits, and starts again with the settings that were left.
    void restart();
    [[nodiscard]] QString settingsFile() const;
    [[nodiscard]] QWidget& window() const;
    [[nodiscard]] QAction* action(ui::Command command) const;

    // Each of these returns once the work that it caused is done and drawn.
    void drop(const QStringList& paths, const char* target = nullptr) const;
    /// The bytes of `text/uri-list`, as a file manager sends them.
    void dropUris(const QByteArray& list) const;
    void press(const char* keys) const;
    /// Types the name of a command into the palette, and presses Return.
    void runCommand(const QString& name) const;
    /// Types over what the focused field holds.
    void type(const QString& text) const;
    /// Types, and presses Return.
    void enter(const QString& text) const;
    void click(QWidget* widget, QPoint at = {}) const;
    /// Answers the file dialog that is open.
    void choosePath(const QString& path) const;
    /// Clicks the entry of the open pop-up menu that holds `fragment`.
    void chooseInMenu(const QString& fragment) const;
    void clickTile(int place, const char* view = "grid") const;
    void clickTile(const QString& caption, const char* view) const;
    void clickRow(const QString& title, const char* list) const;
    void hover(QPoint element) const;
    void settle() const;

    // These process no events, so no background job can deliver its result before they return.
    void startDrop(const QStringList& paths, const char* target = nullptr) const;
    void startPress(const char* keys) const;
    /// Checks the condition after each round of events, so that it sees every state in a chain of jobs.
    static void waitUntil(const std::function<bool()>& condition);

    template <class Widget = QWidget>
    [[nodiscard]] Widget* find(const char* name) const {
        return &dynamic_cast<Widget&>(visibleWidget(name));
    }
    [[nodiscard]] QString title() const { return window().windowTitle(); }
    [[nodiscard]] bool shows(const char* name) const;
    /// Returns the outcome that a line shows, such as "fault" or "suspect".
    [[nodiscard]] QString markOf(const char* name) const;
    /// Returns each row as "name: outcome", followed by any text at its right.
    [[nodiscard]] QStringList markedRows(const char* list) const;
    /// The visible labels, buttons and code of a widget, a line each.
    [[nodiscard]] QString text(const char* name) const;
    /// The same for the whole window.
    [[nodiscard]] QString text() const;
    [[nodiscard]] QStringList openFiles() const;
    [[nodiscard]] static QStringList menuEntries();
    [[nodiscard]] bool isDark() const { return showsDarkPalette(window().grab().toImage()); }

    /// Where an element is on a canvas.
    [[nodiscard]] QPoint pointOf(QPoint element, const char* canvas = "canvas") const;
    /// What is on screen at an element, as "r g b".
    [[nodiscard]] QString colourAt(QPoint element, const char* canvas = "canvas") const;
    [[nodiscard]] QString colour(const char* canvas = "canvas") const { return colourAt(kProbe, canvas); }
    /// The same at the probe of a tile, which must be at least as large as the photo.
    [[nodiscard]] QString tileColour(int place, const char* view = "grid") const;
    [[nodiscard]] QStringList tileCaptions(const char* view = "grid") const;
    [[nodiscard]] int currentTile(const char* view = "grid") const;
    /// The smallest rectangle of a canvas that holds every pixel of this colour.
    [[nodiscard]] QRect areaOf(QRgb colour, const char* canvas = "canvas") const;
    /// Whether a finding's outline is drawn around this element and no other.
    [[nodiscard]] bool outlines(QPoint element) const;
    /// 1 when the image fits the canvas.
    [[nodiscard]] double zoom(const char* canvas = "canvas") const;

private:
    struct Parts;

    void start();
    void sendDrop(const QMimeData& data, const char* target) const;
    [[nodiscard]] QWidget& visibleWidget(const char* name) const;
    [[nodiscard]] QWidget* focused() const;

    QTemporaryDir m_settingsFolder;

    std::unique_ptr<Parts> m_parts;
};

} // namespace ti::test
