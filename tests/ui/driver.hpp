#pragma once

#include "tests/support/scratch.hpp"
#include "ui/shell/main_window.hpp"
#include "ui/widgets/canvas.hpp"

#include <QApplication>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QWindow>

namespace ti::test {

/// A window, worked as a user works it.
struct Driver {
    ui::Workspace workspace;
    ui::Commands commands;
    ui::MainWindow window{workspace, commands};

    Driver() {
        window.show();
        activate();
    }
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver() { ui::Activity::instance().shutDown(); }

    static void keepSettingsIn(const Scratch& scratch) {
        QCoreApplication::setOrganizationName("tests");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch / "settings");
    }

    void activate() {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }

    static void settle() {
        for (int pass = 0; pass < 2; ++pass) {
            QTest::qWait(5);
            QVERIFY(QTest::qWaitFor([] { return ui::Activity::instance().idle(); }, 60'000));
        }
    }

    void drop(const QStringList& paths, QPoint at = {600, 300}, bool wait = true) const {
        QMimeData data;
        QList<QUrl> urls;
        for (const QString& path : paths)
            urls << QUrl::fromLocalFile(path);
        data.setUrls(urls);
        QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(window.windowHandle(), &enter);
        QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(window.windowHandle(), &release);
        if (wait)
            settle();
    }

    void press(const char* keys) {
        QTest::keySequence(&window, QKeySequence(keys));
        settle();
    }

    static void click(QWidget* widget, QPoint at = {}) {
        QTest::mouseClick(widget, Qt::LeftButton, {}, at);
        settle();
    }

    template <class Widget = QWidget>
    [[nodiscard]] Widget* find(const char* name) const {
        for (QWidget* widget : window.findChildren<QWidget*>(name))
            if (auto* typed = dynamic_cast<Widget*>(widget); typed != nullptr && widget->isVisible())
                return typed;
        qFatal("no visible widget named %s", name);
    }

    [[nodiscard]] QString text(const char* name) const {
        QWidget* widget = find(name);
        QString all = qobject_cast<QLabel*>(widget) != nullptr ? qobject_cast<QLabel*>(widget)->text() : "";
        for (const QLabel* label : widget->findChildren<QLabel*>())
            all += label->text() + "\n";
        return all;
    }

    /// What is on screen at an element, as "r g b".
    [[nodiscard]] QString colourAt(Index x, Index y, const char* name = "canvas") const {
        auto* canvas = find<ui::Canvas>(name);
        const QColor colour = canvas->grab().toImage().pixelColor(canvas->pointOf(x, y).toPoint());
        return QString("%1 %2 %3").arg(colour.red()).arg(colour.green()).arg(colour.blue());
    }
};

} // namespace ti::test
