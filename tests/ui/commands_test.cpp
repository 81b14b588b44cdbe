#include "tests/ui/commands/scenarios.hpp"

#include <QSignalSpy>

using namespace ti;
using namespace ti::test;

namespace {

Scenarios allScenarios() {
    Scenarios all;
    for (const auto menu :
         {fileScenarios, viewScenarios, imageScenarios, readingScenarios, sampleScenarios, reportScenarios,
          compareScenarios, modelScenarios, traceScenarios, contractScenarios, helpScenarios})
        all.merge(menu());
    return all;
}

/// Tells an action that its key reached from one that a button or a menu triggered.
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
            const QString name = QString("%1/%2").arg(info.menu, info.text).remove('&').remove("...");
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
        QVERIFY2(keySpy.sawKey() && !triggered.isEmpty(), "the scenario never fired this command by its key");
        QCOMPARE(clashingKeys(ui), QStringList());
    }
};

QTEST_MAIN(CommandsTest)
#include "commands_test.moc"
