#include "tests/support/scratch.hpp"

using namespace ti::test;

class CommandsTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;
    QString m_out;
    QString m_err;

    int run(const QString& line, const QByteArray& input = {}) {
        QProcess process;
        process.setWorkingDirectory(m_scratch / ".");
        process.start(TI_BUILD "/bin/tinspect", line.split(' '));
        process.write(input);
        process.closeWriteChannel();
        process.waitForFinished();
        m_out = process.readAllStandardOutput();
        m_err = process.readAllStandardError();
        return process.exitCode();
    }

private slots:
    void theBlockIsExact() {
        m_scratch.python("np.save('x.npy', np.int16([[0, 2], [4, 6]]))");
        QCOMPARE(run("report x.npy --expect dtype=uint8 --expect rank=3"), 1);
        QVERIFY2(m_out.startsWith("[inspector]\n  backend:   numpy\n  rank:      2\n  layout:    HW\n  dtype:     "
                                  "int16\n  shape:     (2, 2)\n  range:     unusual\n"
                                  "  min/max:   0 / 6\n  per-channel mean: [3]\n  per-channel std:  [2.236]\n  likely "
                                  "source:    PIL\n  likely target:    display\n"),
                 qPrintable(m_out));
        QVERIFY(m_out.contains("[expected uint8 got int16]") && m_out.contains("[expected 3 got 2]") &&
                m_out.contains("histogram:"));
        QCOMPARE(m_out.count("\nnext:"), 1);
    }

    void aWrongCallPrintsNoReportAndKeepsTheInput() {
        m_scratch.python("np.save('p.npy', photo())");
        for (const char* line : {"report absent.npy", "report p.npy --expect colour=red", "report p.npy --layout NCHW",
                                 "preview p.npy -o ./p.npy", "export p.npy -o p.npy", "frobnicate"}) {
            QCOMPARE(run(line), 2);
            QVERIFY2(m_out.isEmpty() && m_err.count('\n') == 1, line);
        }
        QCOMPARE(run("export p.npy -o q.npy"), 0);
        QCOMPARE(m_scratch.python("print([np.array_equal(np.load(n), photo()) for n in ('p.npy', 'q.npy')])"),
                 "[True, True]");
    }

    void namesStayPlainText() {
        m_scratch.python(R"(np.savez('n.npz', **{'<b>\nnext: x': photo(), 'y': [1]}))");
        QCOMPARE(run("report n.npz --html n.html"), 0);
        QCOMPARE(m_out.count("\nnext:"), 1);
        QCOMPARE(
            m_scratch.python("t = open('n.html').read(); print('<b>' in t, '&lt;b&gt;' in t, 'data:image/png' in t)"),
            "False True True");
    }

    void checkGoesOnPastEveryKindOfFile() {
        m_scratch.python(R"(
import os; os.mkdir('data'); open('data/notes.txt', 'w')
for name, n, label in (('1-one', 1, 0), ('2-full', 4, 9), ('3-short', 3, 1), ('4-unknown', 4, 10)):
    np.savez(f'data/{name}.npz', images=batch(n), labels=np.full(n, label), mask=np.ones((n, 96, 128), bool))
source().save('data/5-cut.jpg'); os.truncate('data/5-cut.jpg', 9000))");
        const QString contract = " --contract " TI_ROOT "/tests/data/contract_v1.json";
        QCOMPARE(run("check data" + contract), 1);
        QVERIFY2(m_out.contains("4-unknown.npz: labels classes [expected 0..9 got 10 at [0]]") &&
                     m_out.contains("REJECTED data/5-cut.jpg"),
                 qPrintable(m_out));
        QVERIFY2(m_out.endsWith("3 passed, 1 failed, 1 rejected, 4 with unchecked rules, 1 skipped\n"),
                 qPrintable(m_out));
        const QString mean = m_scratch.python(
            "print('mean=[%.5g' % np.concatenate([batch(n) for n in (1, 4, 3)])[:, 0].mean(dtype=float))");
        QVERIFY2(m_out.contains(mean), qPrintable(mean));
        QCOMPARE(run("check - --json" + contract, "data/3-short.npz\r\ndata/1-one.npz\n"), 0);
        QVERIFY(m_out.startsWith(R"({"file":"data/3-short.npz","status":"pass")") && m_out.count('\n') == 2);
        QCOMPARE(run("report data/4-unknown.npz" + contract), 1);
        QVERIFY2(m_out.contains("next: Match the classes rule of labels: it must be 0..9"), qPrintable(m_out));
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
