#include "tests/support/tinspect.hpp"
#include "tests/ui/support/driver.hpp"
#include "ui/jobs/job.hpp"

using namespace ti::test;

/// A file that is too large to be copied is cut short while it is open. Its lost pages then read as zeros.
class ChangedFileTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    void truncate(const Driver& ui, const char* name, const char* notice) {
        m_fixtures.call("truncate", {name});
        Driver::waitUntil([&] { return ui.text().contains(notice); });
        ui.settle();
    }

private slots:
    void initTestCase() { m_fixtures.call("write_mapped", {"a.npy"}); }
    void init() { m_fixtures.call("write_mapped", {"b.npy"}); }

    void aComparisonSaysSoInsteadOfExplainingZeros() {
        const Driver ui;
        ui.drop({m_fixtures / "a.npy", m_fixtures / "b.npy"});
        QVERIFY(ui.text("summary").startsWith("Identical"));
        truncate(ui, "b.npy", "(stale)");
        TI_VERIFY_CONTAINS(ui.text("summary"), "b.npy: it changed while it was being read");
        TI_VERIFY_LACKS(ui.text(), "B = A");
        TI_VERIFY_LACKS(ui.text(), "the largest difference");
    }

    void aRewriteThroughAMemoryMapIsNoticed() {
        const Driver ui;
        ui.drop({m_fixtures / "b.npy"});
        TI_VERIFY_LACKS(ui.text(), "[0, 0, 0, 5]");
        m_fixtures.call("write_nan_in_place", {"b.npy"});
        Driver::waitUntil([&] { return ui.text().contains("[0, 0, 0, 5]"); });
    }

    void nothingIsSaved_data() {
        addRows(QJsonArray{"Save image as PNG", "Export tensor as .npy", "Export HTML report"});
    }

    void nothingIsSaved() {
        QFETCH(QString, name);
        const Driver ui;
        ui.drop({m_fixtures / "b.npy"});
        truncate(ui, "b.npy", "Stale");
        ui.runCommand(name);

        TI_VERIFY_CONTAINS(ui.text("rejection"), "b.npy: it changed while it was being read");
        TI_VERIFY_LACKS(ui.text(), "Saved");
        QCOMPARE(stringsOf(m_fixtures.call("files")), QStringList({"a.npy", "b.npy"}));
    }

    void thePanelsSayWhyTheyStayAsTheyAre() {
        const Driver ui;
        ui.drop({m_fixtures / "b.npy"});
        ui.press("G");
        truncate(ui, "b.npy", "Stale");
        ui.press("Right");
        QCOMPARE(ui.colour(), m_fixtures.text("photo_colour", {0}));
        TI_VERIFY_CONTAINS(ui.text("caption"), "Not redrawn");
        ui.press("H");
        TI_VERIFY_CONTAINS(ui.text("legend"), "Not counted");
    }

    void aJobCannotBeMadeWithoutAFailureHandler() {
        using ti::ui::Job;
        static_assert(!std::is_constructible_v<Job, Job::Pool>);
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, Job(Job::Pool::General, nullptr));
        QString heard;
        Job job(Job::Pool::General, [&](const QString& cause) { heard = cause; });
        const auto work = [](const ti::Control&) -> int { throw std::runtime_error("out of luck"); };
        job.start({}, work, [](int) { QFAIL("Failed work has no result."); });
        QTRY_COMPARE_WITH_TIMEOUT(heard, "out of luck", kPatienceMs);
    }

    void aPreparedJobWaitsToBeReleased() {
        using ti::ui::Job;
        std::atomic<int> runs = 0;
        int result = 0;
        Job job(Job::Pool::General, [](const QString&) { QFAIL("Nothing fails here."); });
        const auto work = [&runs](const ti::Control&) { return ++runs; };
        const auto done = [&result](int value) { result = value; };
        job.prepare({}, work, done);
        QVERIFY(job.running());
        job.stop();
        job.release();
        job.prepare({}, work, done);
        QCOMPARE(runs.load(), 0);
        job.release();
        job.release();
        QTRY_VERIFY_WITH_TIMEOUT(!job.running(), kPatienceMs);
        QCOMPARE(result, 1);
        QCOMPARE(runs.load(), 1);
    }
};

QTEST_MAIN(ChangedFileTest)
#include "changed_file_test.moc"
