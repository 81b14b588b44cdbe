#include "tests/ui/support/driver.hpp"

#include "core/platform/mapping.hpp"
#include "ui/jobs/job_tracker.hpp"
#include "ui/shell/main_window.hpp"
#include "ui/widgets/images/canvas.hpp"
#include "ui/widgets/images/tile_view.hpp"
#include "ui/widgets/text/marked_line.hpp"
#include "ui/widgets/text/outcome_delegate.hpp"

#include <QAbstractButton>
#include <QAbstractEventDispatcher>
#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QTextEdit>
#include <QTreeWidget>
#include <QWindow>

#include <QLineEdit>
#include <stdexcept>

namespace ti::test {
namespace {

[[noreturn]] void giveUp(const QString& reason) {
    throw std::runtime_error(reason.toStdString());
}

QString wordsOn(const QWidget& widget) {
    if (const auto* label = qobject_cast<const QLabel*>(&widget))
        return label->text().remove(QChar(0x200B)); // The zero-width spaces at which long words wrap.
    if (const auto* code = qobject_cast<const QTextEdit*>(&widget))
        return code->toPlainText();
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    return button != nullptr ? button->text() : QString();
}

QString labelsOf(const QWidget& widget) {
    QStringList lines{wordsOn(widget)};
    for (const QWidget* child : widget.findChildren<QWidget*>())
        if (child->isVisible())
            lines << wordsOn(*child);
    lines.removeAll(QString());
    return lines.join('\n');
}

QMenu& openMenu() {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (menu == nullptr)
        giveUp("no menu is open");
    return *menu;
}

/// Stands in for the window manager, which gives the keyboard to an open dialog and then back to the window.
void activateFront(QWidget& window) {
    QWidget* front = &window;
    for (QDialog* dialog : window.findChildren<QDialog*>())
        if (dialog->isVisible())
            front = dialog;
    if (!front->isVisible() || QApplication::activePopupWidget() != nullptr || QApplication::activeWindow() == front)
        return;
    front->activateWindow();
    Driver::waitUntil([front] { return QApplication::activeWindow() == front; });
}

void waitForQuiet() {
    Driver::waitUntil([] {
        // An event that is still queued, such as a request for a layout, can start more work.
        while (QAbstractEventDispatcher::instance()->processEvents(QEventLoop::AllEvents))
            if (!ui::JobTracker::instance().idle())
                return false;
        return ui::JobTracker::instance().idle();
    });
}

} // namespace

/// A widget that is shown before it has a parent flashes up as a window, and takes the keyboard.
class StrayWindowWatch : public QObject {
public:
    StrayWindowWatch() { QApplication::instance()->installEventFilter(this); }

    bool eventFilter(QObject* watched, QEvent* event) override {
        const auto* widget = event->type() == QEvent::Show ? qobject_cast<QWidget*>(watched) : nullptr;
        if (widget != nullptr && widget->parent() == nullptr && widget->windowType() == Qt::Window &&
            !widget->inherits("QMainWindow"))
            QTest::qFail(qPrintable(QString("a stray %1 was shown").arg(widget->metaObject()->className())), __FILE__,
                         __LINE__);
        return false;
    }
};

struct Driver::Parts {
    StrayWindowWatch watch;
    ui::Workspace workspace;
    ui::Commands commands;
    ui::MainWindow window{workspace, commands};

    ~Parts() { ui::JobTracker::instance().shutDown(); }
};

Driver::Driver(const QByteArray& settings) {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setOrganizationName("tensor-inspector");
    QApplication::setApplicationName("tensor-inspector");
    QApplication::clipboard()->clear();
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_settingsFolder.path());
    QFile file(settingsFile());
    if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QIODevice::WriteOnly) || file.write(settings) < 0)
        giveUp("cannot write " + file.fileName());
    file.close();
    start();
}

Driver::~Driver() {
    m_parts.reset();
}

void Driver::start() {
    Mapping::enable(); // As the program does.
    m_parts = std::make_unique<Parts>();
    window().show();
    settle();
}

void Driver::restart() {
    press("Ctrl+Q");
    m_parts.reset();
    start();
}

QString Driver::settingsFile() const {
    return m_settingsFolder.filePath("tensor-inspector/tensor-inspector.conf");
}

QWidget& Driver::window() const {
    return m_parts->window;
}

QAction* Driver::action(ui::Command command) const {
    return m_parts->commands[command];
}

void Driver::waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, kPatienceMs))
        giveUp("the window never reached the awaited state");
}

void Driver::settle() const {
    waitForQuiet();
    activateFront(window());
    waitForQuiet();
}

void Driver::startDrop(const QStringList& paths, const char* target) const {
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(path);
    QMimeData data;
    data.setUrls(urls);
    sendDrop(data, target);
}

void Driver::dropUris(const QByteArray& list) const {
    QMimeData data;
    data.setData("text/uri-list", list);
    sendDrop(data, nullptr);
    settle();
}

void Driver::sendDrop(const QMimeData& data, const char* target) const {
    const QWidget* under = target != nullptr ? find(target) : &window();
    const QPoint at = under->mapTo(&window(), under->rect().center());
    QDragEnterEvent arrival(at, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(window().windowHandle(), &arrival);
    QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(window().windowHandle(), &release);
}

void Driver::drop(const QStringList& paths, const char* target) const {
    startDrop(paths, target);
    settle();
}

QWidget* Driver::focused() const {
    if (QWidget* popup = QApplication::activePopupWidget())
        return popup;
    return QApplication::focusWidget() != nullptr ? QApplication::focusWidget() : &window();
}

void Driver::startPress(const char* keys) const {
    QTest::keySequence(focused(), QKeySequence(keys));
}

void Driver::press(const char* keys) const {
    startPress(keys);
    settle();
}

void Driver::runCommand(const QString& name) const {
    press("Ctrl+K");
    auto* query = find("palette")->findChild<QLineEdit*>();
    QTest::keyClicks(query, name);
    const QString found = find("palette")->findChild<QTreeWidget*>()->currentItem()->text(1);
    if (found != name)
        giveUp(QString("for '%1', the palette offers '%2'").arg(name, found));
    QTest::keyClick(query, Qt::Key_Return);
    settle();
}

void Driver::type(const QString& text) const {
    startPress("Ctrl+A");
    QTest::keyClicks(focused(), text);
    settle();
}

void Driver::enter(const QString& text) const {
    QWidget* field = focused(); // Kept, since a file dialog may open a list of completions meanwhile.
    startPress("Ctrl+A");
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    settle();
}

void Driver::click(QWidget* widget, QPoint at) const {
    QTest::mouseClick(widget, Qt::LeftButton, {}, at);
    settle();
}

void Driver::choosePath(const QString& path) const {
    if (qobject_cast<QFileDialog*>(QApplication::activeModalWidget()) == nullptr)
        giveUp("no file dialog is open");
    enter(path);
    if (QApplication::activeModalWidget() != nullptr)
        giveUp("the file dialog did not take " + path);
}

void Driver::chooseInMenu(const QString& fragment) const {
    QMenu& menu = openMenu();
    for (QAction* entry : menu.actions()) {
        if (!entry->isVisible() || !entry->iconText().contains(fragment))
            continue;
        click(&menu, menu.actionGeometry(entry).center());
        return;
    }
    giveUp("the menu has no " + fragment + ", only " + menuEntries().join(", "));
}

QStringList Driver::menuEntries() {
    QStringList entries;
    for (const QAction* entry : openMenu().actions())
        if (entry->isVisible() && !entry->isSeparator())
            entries << entry->iconText();
    return entries;
}

QWidget& Driver::visibleWidget(const char* name) const {
    for (QWidget* widget : window().findChildren<QWidget*>(name))
        if (widget->isVisible())
            return *widget;
    giveUp(QString("no visible widget is named %1; the window says:\n%2").arg(name, text()));
}

QString Driver::text(const char* name) const {
    return labelsOf(visibleWidget(name));
}

QString Driver::text() const {
    return labelsOf(window());
}

QStringList Driver::openFiles() const {
    const auto* tree = window().findChild<QTreeWidget*>("files");
    QStringList names;
    for (int row = 0; row < tree->topLevelItemCount(); ++row)
        names << tree->topLevelItem(row)->text(0);
    return names;
}

QPoint Driver::pointOf(QPoint element, const char* canvas) const {
    return find<ui::Canvas>(canvas)->pointOf(element.x(), element.y()).toPoint();
}

QString Driver::colourAt(QPoint element, const char* canvas) const {
    const QImage screen = find(canvas)->grab().toImage();
    const QPoint point = pointOf(element, canvas);
    if (!screen.valid(point))
        return "off the canvas";
    return colourText(screen.pixelColor(point));
}

QString Driver::tileColour(int place, const char* view) const {
    const auto* tiles = find<ui::TileView>(view);
    const QRect area = tiles->rectOf(place);
    const QPointF share((kProbe.x() + 0.5) / kPhotoSize.width(), (kProbe.y() + 0.5) / kPhotoSize.height());
    const QPoint point(static_cast<int>(area.left() + share.x() * area.width()),
                       static_cast<int>(area.top() + share.y() * area.height()));
    return colourText(tiles->viewport()->grab().toImage().pixelColor(point));
}

QStringList Driver::tileCaptions(const char* view) const {
    const ui::Tiles& tiles = find<ui::TileView>(view)->tiles();
    QStringList captions;
    for (Index place = 0; place < tiles.count; ++place)
        captions << (tiles.caption(place).name + " " + tiles.caption(place).text).trimmed();
    return captions;
}

int Driver::currentTile(const char* view) const {
    return static_cast<int>(find<ui::TileView>(view)->current());
}

void Driver::clickTile(int place, const char* view) const {
    const auto* tiles = find<ui::TileView>(view);
    click(tiles->viewport(), tiles->rectOf(place).center());
}

void Driver::clickTile(const QString& caption, const char* view) const {
    const qsizetype place = tileCaptions(view).indexOf(caption);
    if (place < 0)
        giveUp("no tile says " + caption + ", only " + tileCaptions(view).join(", "));
    clickTile(static_cast<int>(place), view);
}

void Driver::clickRow(const QString& title, const char* list) const {
    const auto* tree = find<QTreeWidget>(list);
    QTreeWidgetItem* item = tree->findItems(title, Qt::MatchExactly).value(0);
    QVERIFY2(item != nullptr, qPrintable(title));
    click(tree->viewport(), tree->visualItemRect(item).center());
}

void Driver::hover(QPoint element) const {
    QTest::mouseMove(window().windowHandle(), find("canvas")->mapTo(&window(), pointOf(element)));
}

bool Driver::shows(const char* name) const {
    return std::ranges::any_of(window().findChildren<QWidget*>(name), &QWidget::isVisible);
}

QString Driver::markOf(const char* name) const {
    return ui::wordFor(find<ui::MarkedLine>(name)->tone());
}

QStringList Driver::markedRows(const char* list) const {
    QStringList rows;
    for (QTreeWidgetItemIterator row(find<QTreeWidget>(list)); *row != nullptr; ++row) {
        const auto tone = static_cast<ui::Tone>((*row)->data(0, ui::OutcomeDelegate::kToneRole).toInt());
        rows << QString("%1: %2 %3")
                    .arg((*row)->text(0), ui::wordFor(tone),
                         (*row)->data(0, ui::OutcomeDelegate::kRightTextRole).toString())
                    .trimmed();
    }
    return rows;
}

QRect Driver::areaOf(QRgb colour, const char* canvas) const {
    const QImage screen = find(canvas)->grab().toImage();
    QRect area;
    for (int y = 0; y < screen.height(); ++y)
        for (int x = 0; x < screen.width(); ++x)
            if (screen.pixel(x, y) == colour)
                area |= QRect(x, y, 1, 1);
    return area;
}

bool Driver::outlines(QPoint element) const {
    const QRect outline = areaOf(ui::colourOf(ui::TextColour::Fault).rgb());
    for (const QPoint step : {QPoint(-1, 0), QPoint(1, 0), QPoint(0, -1), QPoint(0, 1)})
        if (outline.contains(pointOf(element + step)))
            return false;
    return outline.contains(pointOf(element));
}

double Driver::zoom(const char* canvas) const {
    return find<ui::Canvas>(canvas)->viewport().zoom;
}

bool showsDarkPalette(const QImage& screenshot) {
    return screenshot.pixelColor(screenshot.width() - 4, 4).lightness() < 128; // The empty end of the menu bar.
}

QString colourText(const QColor& colour) {
    return QString("%1 %2 %3").arg(colour.red()).arg(colour.green()).arg(colour.blue());
}

QString copied() {
    return QApplication::clipboard()->text();
}

QColor parseColour(const QString& text) {
    const QStringList parts = text.split(' ');
    return {parts.value(0).toInt(), parts.value(1).toInt(), parts.value(2).toInt()};
}

} // namespace ti::test
