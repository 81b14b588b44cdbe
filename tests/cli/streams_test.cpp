#include "tests/support/tinspect.hpp"

using namespace ti::test;

/// Pipes, links, signals and full disks.
class StreamsTest : public QObject {
    Q_OBJECT
    static constexpr const char* kProgram = TI_BUILD "/bin/tinspect";
    Fixtures m_fixtures{TI_FIXTURES};

    Run shell(const QString& command) {
        const QJsonValue done = m_fixtures.call("shell", {kProgram, command});
        return {done["status"].toInt(), done["out"].toString(), done["err"].toString()};
    }

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    void lostOutputIsAnError_data() {
        addRows(QJsonArray{"check photo.npy --contract bytes.json --json", "check photo.npy --contract bytes.json",
                           "report photo.npy", "list photo.npy", "export photo.npy -o -", "--help"});
    }

    void lostOutputIsAnError() {
        QFETCH(QString, name);
        QCOMPARE(flawInRefusal(shell("tinspect " + name + " >/dev/full"), {"output cannot be written"}), "");
    }

    void aClosedPipeIsLostOutput() { QCOMPARE(m_fixtures.call("status_with_closed_pipe", {kProgram}).toInt(), 2); }

    void aDashIsTheStandardOutput() {
        QCOMPARE(missingWords(shell("tinspect export photo.npy -o - >out.npy").err, {"(96, 128, 3)"}), "");
        QCOMPARE(m_fixtures.text("difference_from_photo", {"out.npy"}), "");
        QCOMPARE(shell("tinspect preview photo.npy --order rgb -o - | cat >out.png").status, 0);
        QCOMPARE(m_fixtures.text("difference_from_photo", {"out.png"}), "");
        QCOMPARE(shell("tinspect contract photo.npy -o - >out.json").status, 0);
        QCOMPARE(m_fixtures.call("tensors_of", {"out.json"}).toObject().size(), 1);
        for (const QString command : {"report photo.npy", "compare photo.npy photo.npy"}) {
            const Run page = shell("tinspect " + command + " --html -");
            QVERIFY2(page.out.trimmed().endsWith("</html>"), qPrintable(page.out.right(200)));
            QVERIFY(!page.err.isEmpty());
        }
        QVERIFY(!QFile::exists(m_fixtures / "-"));
    }

    void anOutputKeepsItsLinkAndMode() {
        const Run run = shell("mkdir real links && touch real/a.npy && chmod 606 real/a.npy && "
                              "ln -s ../real/a.npy ../real/new.npy links && "
                              "tinspect export photo.npy -o links/a.npy >&2 && "
                              "tinspect export photo.npy -o links/new.npy >&2 && "
                              "stat -c %a real/a.npy && readlink links/*");
        QCOMPARE(run.out, "606\n../real/a.npy\n../real/new.npy\n");
        QCOMPARE(m_fixtures.text("difference_from_photo", {"real/a.npy"}), "");
        QCOMPARE(m_fixtures.text("difference_from_photo", {"real/new.npy"}), "");
    }

    void anOutputReplacesOnlyAnEarlierOneOfItsKind_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("usersFile");
        QTest::newRow("export") << "export photo.npy -o"
                                << "own.npy";
        QTest::newRow("preview") << "preview photo.npy --order rgb -o"
                                 << "own.png";
        QTest::newRow("contract") << "contract photo.npy -o"
                                  << "config.json";
        QTest::newRow("page") << "report photo.npy --html"
                              << "own.html";
    }

    void anOutputReplacesOnlyAnEarlierOneOfItsKind() {
        QFETCH(QString, command);
        QFETCH(QString, usersFile);
        const QString again = QString("tinspect %1 again-%2").arg(command, usersFile);
        QCOMPARE(shell(again + " && " + again).status, 0);
        const QByteArray before = m_fixtures.read(usersFile);
        QCOMPARE(flawInRefusal(shell(QString("tinspect %1 %2").arg(command, usersFile)), {usersFile, "is kept"}), "");
        QCOMPARE(m_fixtures.read(usersFile), before);
    }

    void aLinkToAnInputOrToItselfIsRefused() {
        QCOMPARE(flawInRefusal(shell("ln -s photo.npy in && tinspect export photo.npy -o in"), {"input"}), "");
        QCOMPARE(flawInRefusal(shell("ln -s loop loop && tinspect export photo.npy -o loop"), {"loop", "links"}), "");
    }

    void aSignalLeavesNoPartialFile_data() { addRows(QJsonArray{"SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"}); }

    void aSignalLeavesNoPartialFile() {
        QFETCH(QString, name);
        const QJsonObject expected{{"ended by it", true}, {"partial", QJsonArray{}}};
        QCOMPARE(unmet(m_fixtures.call("left_after_signal", {kProgram, name}), expected), "");
    }

    void aLimitOnFileSizeLeavesNoPartialFile() {
        const Run run =
            shell("mkdir small && (ulimit -f 8; tinspect export photo.npy -o small/copy.npy); echo $? $(ls -A small)");
        QCOMPARE(run.out.trimmed(), "2");
    }

    void aFolderIsSearchedPastPipesDevicesAndPickles() {
        const Run run =
            shell("mkdir data && cp photo.npy data && mkfifo data/pipe.npy && ln -s /dev/null data/null.npy && "
                  "touch data/labels.pkl && tinspect check data --contract bytes.json");
        QCOMPARE(run.status, 0);
        QCOMPARE(missingWords(run.out, {"1 passed", "3 skipped"}), "");
    }

    void aPipeGivesWhatItsFileGives_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("piped");
        QTest::newRow("a config") << "config.json"
                                  << "tinspect contract <(cat config.json) -o -";
        QTest::newRow("a pipe on stdin") << "config.json"
                                         << "cat config.json | tinspect contract /dev/stdin -o -";
        QTest::newRow("a file on stdin") << "bytes.json"
                                         << "tinspect contract /dev/stdin -o - <bytes.json";
        QTest::newRow("an example") << "photo.npy"
                                    << "tinspect contract <(cat photo.npy) -o -";
    }

    void aPipeGivesWhatItsFileGives() {
        QFETCH(QString, file);
        QFETCH(QString, piped);
        const Run plain = shell("tinspect contract -o - " + file);
        QCOMPARE(plain.status, 0);
        QCOMPARE(shell(piped).out, plain.out);
    }

    void aContractOrADumpMayBePiped() {
        QCOMPARE(shell("tinspect check photo.npy --contract <(cat bytes.json)").status, 0);
        QCOMPARE(shell("tinspect compare photo.npy <(tail -c 36864 photo.npy) --dtype uint8").status, 0);
    }

    void aNameCannotReorderOrBreakItsLine() {
        const Run run = shell(R"(tinspect report $'a\xe2\x80\xaeb\xe2\x81\xa6c\xe2\x80\xa8d\xd8\x9c\xc3\xa9')");
        QCOMPARE(flawInRefusal(run, {"a\\u202eb\\u2066c\\u2028d\\u061c\u00e9"}), "");
    }
};

QTEST_GUILESS_MAIN(StreamsTest)
#include "streams_test.moc"
