#include "tests/ui/commands/scenarios.hpp"

#include <QApplication>
#include <QMessageBox>
#include <QRegularExpression>
#include <QTextBrowser>
#include <QTimer>

namespace ti::test {
namespace {

void keys(const Driver& ui, Fixtures& /*fixtures*/) {
    ui.press("F1");
    QCOMPARE(QApplication::activeWindow()->windowTitle(), "Keys and mouse");
    const QString listed = QApplication::activeWindow()->findChild<QTextBrowser*>()->toPlainText().simplified();
    TI_VERIFY_CONTAINS(listed, "Shift+drag");
    TI_VERIFY_CONTAINS(listed, "+ or = Zoom in");
    for (const ui::CommandInfo& info : ui::Commands::table()) {
        const QString lastKey = ui.action(info.command)->shortcuts().last().toString();
        const QString name = QString(info.text).remove('&').remove("...");
        TI_VERIFY_CONTAINS(listed, " " + lastKey + " " + name);
    }
}

void about(const Driver& ui, Fixtures& /*fixtures*/) {
    // The box holds up the key press until it is closed, so it is read from its own event loop.
    QString message;
    QTimer reader;
    reader.callOnTimeout([&message] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            message = box->text();
            QTest::keyClick(box, Qt::Key_Escape);
        }
    });
    reader.start(std::chrono::milliseconds(10));
    ui.press("Shift+F1");
    TI_VERIFY_CONTAINS(message, QRegularExpression(R"(^Tensor Inspector \d+\.\d+\.\d+)"));
    TI_VERIFY_CONTAINS(message, "GPL");
}

void palette(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+K");
    QTest::keyClicks(QApplication::focusWidget(), "bgr or");
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    ui.settle();
    QVERIFY(!ui.shows("palette"));
    QCOMPARE(ui.colour(), fixtures.text("swapped_colour"));
}

} // namespace

Scenarios helpScenarios() {
    return {
        {ui::Command::Keys, keys},
        {ui::Command::About, about},
        {ui::Command::Palette, palette},
    };
}

} // namespace ti::test
