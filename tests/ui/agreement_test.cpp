#include "tests/support/tinspect.hpp"
#include "tests/ui/support/driver.hpp"

#include <QRegularExpression>

using namespace ti::test;

/// The window, tinspect and Python give the same answer for every kind of input.
class AgreementTest : public QObject {
    Q_OBJECT

    Fixtures m_fixtures{TI_FIXTURES};
    const QRegularExpression m_flag{R"((?<![\w-])--[a-z]|tinspect )"};

    /// A line that says how to state an option is worded for each interface, and so is left out.
    [[nodiscard]] QString firstLineMissingFrom(const QString& text, const QString& printed) const {
        const QStringList lines = text.split('\n');
        for (const QString& line : printed.split('\n'))
            if (!line.contains(m_flag) && !lines.contains(line))
                return line;
        return {};
    }

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    void allThreeAgree_data() { addRows(m_fixtures.call("names")); }

    void allThreeAgree() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("case", {name});
        const QString outcome = made["outcome"].toString();
        const Run run = tinspect(m_fixtures, made["arguments"].toString());
        if (made["compares"].toBool()) {
            QCOMPARE(run.status, outcome == "clear" ? 0 : 1);
        } else {
            QCOMPARE(run.status, outcome == "clear" || outcome == "suspect" ? 0 : 1);
            QCOMPARE(tinspect(m_fixtures, made["arguments"].toString() + " --json").json().value("outcome"), outcome);
            QCOMPARE(made["python"]["outcome"].toString(), outcome);
        }
        const QString inPython = made["python"]["text"].toString();
        QCOMPARE(made["python"]["ok"].toBool(), run.status == 0);
        QCOMPARE(firstLineMissingFrom(inPython, run.out), "");
        TI_VERIFY_LACKS(inPython, m_flag);

        const Driver ui;
        ui.drop(stringsOf(made["paths"]));
        const QMap<QString, QString> marks{{"clear", "good"}, {"unknown", "not checked"}};
        QCOMPARE(ui.markOf("outcome"), marks.value(outcome, outcome));
        ui.press("Ctrl+Shift+R");
        QCOMPARE(firstLineMissingFrom(copied(), run.out), "");
        TI_VERIFY_LACKS(copied() + ui.text(), m_flag);
    }
};

QTEST_MAIN(AgreementTest)
#include "agreement_test.moc"
