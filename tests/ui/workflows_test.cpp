#include "tests/ui/support/driver.hpp"

#include <QComboBox>
#include <QTableView>

using namespace ti::test;

class WorkflowsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    /// Redraws again and again while the file is being rewritten, until a reload has also overlapped a write.
    void redrawWhileRewriting(const Driver& ui, int repeats) {
        constexpr int kLeastPresses = 75;
        constexpr int kLeastRewrites = 10;
        const QString rewritten = m_fixtures.text("photo_colour", {3, 60, 50});
        m_fixtures.call("start_rewriting", {repeats, 3});
        const auto stop = qScopeGuard([this] { m_fixtures.call("stop_rewriting"); });
        int presses = 0;
        bool noticed = false;
        Driver::waitUntil([&] {
            ui.startPress("1");
            ++presses;
            noticed = noticed || ui.text().contains("Stale") || ui.colourAt({60, 50}) == rewritten;
            return noticed && presses >= kLeastPresses && m_fixtures.call("rewrites_so_far").toInt() >= kLeastRewrites;
        });
    }

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    void twoFilesAreComparedAndTheSwitchesUndoTheCauses() {
        const Driver ui;
        const QString truth = m_fixtures.text("photo_colour");
        const QString swapped = m_fixtures.text("swapped_colour");
        ui.drop({m_fixtures / "a.npy", m_fixtures / "b.bin"});
        TI_VERIFY_CONTAINS(ui.text("summary"), "Explained by 2 causes\nChannels reversed");
        QCOMPARE(ui.colour("canvasB"), swapped);
        ui.press("2");
        QCOMPARE(ui.colour("canvasB"), truth); // Left of the wipe is A.
        ui.press("3");
        Driver::waitUntil([&] { return ui.colour("canvasB") == truth; });
        Driver::waitUntil([&] { return ui.colour("canvasB") == swapped; });
        ui.press("4");
        QCOMPARE_LT(parseColour(ui.colour("canvasB")).green(), 240);
        ui.click(ui.find("channel-order"), {8, 8});
        ui.press("U");
        QCOMPARE_GT(parseColour(ui.colour("canvasB")).green(), 240);
        ui.press("1");
        QCOMPARE(ui.colour("canvasB"), truth);
        ui.press("=");
        QCOMPARE(ui.zoom("canvasA"), 2.0);
        m_fixtures.call("make_b_equal_a");
        QTRY_VERIFY_WITH_TIMEOUT(ui.text("summary").startsWith("Identical"), kPatienceMs);
        ui.press("S");
        TI_VERIFY_CONTAINS(ui.text(), "A, reference: b.bin");
        ui.press("Ctrl+W");
        QCOMPARE(ui.openFiles(), QStringList{"b.bin"});
        ui.drop({m_fixtures / "a.npy"}, "compareTarget");
        TI_VERIFY_CONTAINS(ui.text(), "B, suspect: a.npy");
    }

    void aContractChecksOpenTensorsAndFolders() {
        const Driver ui;
        ui.drop({m_fixtures / "data/3-unknown.npz"});
        ui.drop({TI_ROOT "/tests/data/contract_v1.json"});
        TI_VERIFY_CONTAINS(ui.text("labels classes"), "[expected 0..9 got 10 at [3]]");
        QCOMPARE(ui.markOf("images device"), "not checked");
        ui.click(ui.find("labels classes"));
        QCOMPARE(ui.find<QTableView>("table")->currentIndex().row(), 3);
        ui.drop({m_fixtures / "data"});
        ui.clickRow("Fails the classes rule", "topics");
        QCOMPARE(ui.tileCaptions("audit"), QStringList{"3-unknown.npz"});
        ui.clickRow("all", "topics");
        ui.clickTile("1-one.npz", "audit");
        ui.click(ui.find("openFile"));
        QCOMPARE(ui.title(), "1-one.npz - Tensor Inspector");
        QVERIFY(ui.text("contractStatus").startsWith("Meets"));
    }

    void aContractIsCreatedAndEditedInAForm() {
        const Driver ui;
        ui.drop({m_fixtures / "a.npy"});
        ui.press("Ctrl+N");
        auto* recipe = ui.find("recipe")->findChild<QComboBox*>();
        TI_VERIFY_CONTAINS(recipe->currentText(), "imagenet: mean 0.485, 0.456, 0.406");
        QTest::keyClicks(recipe, "clip");
        ui.press("Return");
        TI_VERIFY_CONTAINS(ui.text("input recipe"), "[expected clip got imagenet]");
    }

    void aFileRewrittenInALoopNeverBreaksTheView_data() {
        QTest::addColumn<int>("repeats");
        QTest::newRow("copied") << 1;
        QTest::newRow("mapped") << 120;
    }

    void aFileRewrittenInALoopNeverBreaksTheView() {
        QFETCH(int, repeats);
        const Driver ui;
        m_fixtures.call("save_live", {repeats, 1});
        ui.drop({m_fixtures / "live.npy"});
        ui.press("Right");
        ui.press("Return");
        ui.press("=");
        redrawWhileRewriting(ui, repeats);
        m_fixtures.call("save_live", {repeats, 2});
        const QString last = m_fixtures.text("photo_colour", {2, 60, 50});
        QTRY_COMPARE_WITH_TIMEOUT(ui.colourAt({60, 50}), last, kPatienceMs);
        QTRY_VERIFY_WITH_TIMEOUT(!ui.text().contains("Stale"), kPatienceMs);
        ui.settle();
        QCOMPARE(ui.zoom(), 2.0);
        QVERIFY(QFile::resize(m_fixtures / "live.npy", 200));
        QTRY_VERIFY_WITH_TIMEOUT(ui.text().contains("cut short"), kPatienceMs);
        QVERIFY(QFile::remove(m_fixtures / "live.npy"));
        QTRY_VERIFY_WITH_TIMEOUT(ui.text().contains("no such file"), kPatienceMs);
        QVERIFY(ui.text("notice").startsWith("Stale"));
        QCOMPARE(ui.colourAt({60, 50}), last);
    }

    void fiftyFilesOpenAndOneClosesWhileScanning() {
        const Driver ui;
        ui.startDrop(m_fixtures.call("make_fifty_files").toVariant().toStringList());
        Driver::waitUntil([&] { return ui.title().startsWith("f0.npy"); });
        TI_VERIFY_CONTAINS(ui.text("verdict"), "No verdict yet");
        ui.press("Ctrl+W");
        QCOMPARE(ui.openFiles().size(), 49);
        QVERIFY(!ui.openFiles().contains("f0.npy"));
        QCOMPARE(ui.markedRows("files").filter(": good").size(), 49);
    }
};

QTEST_MAIN(WorkflowsTest)
#include "workflows_test.moc"
