#include "tests/ui/commands/scenarios.hpp"

#include <QMenuBar>
#include <QSignalSpy>

using namespace ti;
using namespace ti::test;

namespace {

Scenarios allScenarios() {
    Scenarios all;
    for (const auto topic : {fileScenarios, viewScenarios, imageScenarios, readingScenarios, sampleScenarios,
                             reportScenarios, compareScenarios, modelScenarios, traceScenarios, layerScenarios,
                             auditScenarios, contractScenarios, helpScenarios})
        all.merge(topic());
    return all;
}

/// Records whether an action was triggered by its key, as opposed to a button, a menu or the palette.
class KeySpy : public QObject {
public:
    explicit KeySpy(QAction* action) { action->installEventFilter(this); }

    [[nodiscard]] bool sawKey() const { return m_sawKey; }

    bool eventFilter(QObject* /*action*/, QEvent* event) override {
        m_sawKey = m_sawKey || event->type() == QEvent::Shortcut;
        return false;
    }

private:
    bool m_sawKey = false;
};

/// Pages may give one key different meanings, but it must have only one at a time.
QStringList clashingKeys(const Driver& ui) {
    QSet<QKeySequence> taken;
    QStringList clashing;
    for (const ui::CommandInfo& info : ui::Commands::table()) {
        const QAction* action = ui.action(info.command);
        for (const QKeySequence& key : action->isEnabled() ? action->shortcuts() : QList<QKeySequence>()) {
            if (taken.contains(key))
                clashing << key.toString();
            taken << key;
        }
    }
    return clashing;
}

/// Returns the visible entries whose underlined letter is already taken in their menu.
QStringList clashingMnemonics(const Driver& ui) {
    QStringList clashing;
    for (const QMenu* menu : ui.window().findChild<QMenuBar*>()->findChildren<QMenu*>()) {
        QSet<QKeySequence> taken;
        for (const QAction* entry : menu->actions()) {
            const QKeySequence letter = QKeySequence::mnemonic(entry->text());
            if (!entry->isVisible() || letter.isEmpty())
                continue;
            if (taken.contains(letter))
                clashing << entry->text();
            taken << letter;
        }
    }
    return clashing;
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    /// The rows come from the window's own table, so a new command fails until it has a scenario.
    void command_data() {
        QTest::addColumn<ui::Command>("command");
        for (const ui::CommandInfo& info : ui::Commands::table()) {
            const QString name = QString("%1/%2").arg(info.path.menu, info.text).remove('&').remove("...") + " " +
                                 QString::number(static_cast<int>(info.command));
            QTest::newRow(qPrintable(name)) << info.command;
        }
    }

    void command() {
        QFETCH(ui::Command, command);
        const Scenarios scenarios = allScenarios();
        QVERIFY2(scenarios.contains(command), "this command needs a scenario in tests/ui/commands");
        const Driver ui;
        const QSignalSpy triggered(ui.action(command), &QAction::triggered);
        KeySpy keySpy(ui.action(command));
        try {
            scenarios.at(command)(ui, m_fixtures);
        } catch (const std::exception& error) { // Qt Test would skip every later row.
            QFAIL(error.what());
        }
        if (QTest::currentTestFailed())
            return;
        QVERIFY2(!triggered.isEmpty(), "the scenario never ran this command");
        const bool hasKey = !ui.action(command)->shortcut().isEmpty();
        QVERIFY2(keySpy.sawKey() || !hasKey, "the scenario never pressed this command's key");
        QCOMPARE(clashingKeys(ui), QStringList());
        QCOMPARE(clashingMnemonics(ui), QStringList());
    }
};

QTEST_MAIN(CommandsTest)
#include "commands_test.moc"
