#include "tests/ui/commands/scenarios.hpp"

#include <QApplication>
#include <QMessageBox>
#include <QRegularExpression>
#include <QTimer>

namespace ti::test {
namespace {

void keys(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("F1");
    const QString listed = ui.text("keys");
    TI_VERIFY_CONTAINS(listed, "Shift+drag");
    TI_VERIFY_CONTAINS(listed, "+ or =\nZoom in");
    TI_VERIFY_LACKS(listed, "Flicker");
    for (const ui::CommandInfo& info : ui::Commands::table()) {
        const QAction* action = ui.action(info.command);
        if (action->isEnabled() && !action->shortcut().isEmpty())
            TI_VERIFY_CONTAINS(listed, action->shortcuts().last().toString() + "\n" + action->iconText());
    }
}

void about(const Driver& ui, Fixtures& /*fixtures*/) {
    // The box blocks until it is closed, so it is read from its own event loop.
    QString message;
    QTimer reader;
    reader.callOnTimeout([&message] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            message = box->text();
            QTest::keyClick(box, Qt::Key_Escape);
        }
    });
    reader.start(std::chrono::milliseconds(10));
    ui.runCommand("About");
    TI_VERIFY_CONTAINS(message, QRegularExpression(R"(^Tensor Inspector \d+\.\d+\.\d+)"));
    TI_VERIFY_CONTAINS(message, "GPL");
}

void palette(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+K");
    QTest::keyClicks(QApplication::focusWidget(), "bgr swap");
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
