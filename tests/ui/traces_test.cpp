#include "tests/ui/support/driver.hpp"
#include "ui/pages/trace/trace_model.hpp"
#include "ui/state/opening.hpp"

#include <QDir>
#include <QTreeWidget>

using namespace ti::test;

/// The scripts are those of trace_inputs.py. The trace commands have their scenarios in commands/.
class TracesTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    void aTraceOpensOnTheLineThatGoesWrong() {
        const Driver ui;
        ui.drop({m_fixtures / "twice.trace"});
        QCOMPARE(ui.tileCaptions("steps").size(), 6);
        QCOMPARE(ui.markOf("outcome"), "fault");
        TI_VERIFY_CONTAINS(ui.text("verdict"), "Line 11");
        TI_VERIFY_CONTAINS(ui.text("source"), "twice.py");
        TI_VERIFY_CONTAINS(ui.text("fix"), "Delete");
        ui.press("Ctrl+Shift+R");
        TI_VERIFY_CONTAINS(copied(), "[trace] twice.py: 6 steps");
    }

    void aHealthyTraceOpensOnItsEnd() {
        const Driver ui;
        ui.drop({m_fixtures / "training.trace"});
        QCOMPARE(ui.markOf("outcome"), "good");
        QCOMPARE(ui.currentTile("steps"), 4);
        QCOMPARE(ui.colour("after"), m_fixtures.text("photo_colour"));
        TI_VERIFY_CONTAINS(ui.text("checks"), "Not checked: what your model expects");
    }

    void bgrIsDrawnInItsTrueColours() {
        const Driver ui;
        ui.drop({m_fixtures / "training.trace"});
        ui.clickTile(0, "steps");
        QCOMPARE(ui.colour("after"), m_fixtures.text("photo_colour"));
    }

    void boxesAreDrawnWhereTheySlip() {
        const Driver ui;
        ui.drop({m_fixtures / "boxes.trace"});
        TI_VERIFY_CONTAINS(ui.text("verdict"), "the image is flipped, but not its boxes");
        for (const char* canvas : {"before", "after"}) {
            const QRect drawn = ui.areaOf(qRgb(255, 221, 0), canvas);
            QCOMPARE_LE((drawn.topLeft() - ui.pointOf({10, 20}, canvas)).manhattanLength(), 8);
            QCOMPARE_LE((drawn.bottomRight() - ui.pointOf({49, 69}, canvas)).manhattanLength(), 8);
        }
        ui.press("Right");
        TI_VERIFY_CONTAINS(ui.text("verdict"), "boxes changed");
        QVERIFY(!ui.areaOf(qRgb(255, 221, 0), "after").isEmpty());
    }

    void aLongLineBesideTheChosenOneIsCutShort() {
        const Driver ui;
        ui.drop({m_fixtures / "training.trace"});
        ui.clickTile(0, "steps");
        TI_VERIFY_CONTAINS(ui.text("source"), "MEAN, STD = np.float32(");
        TI_VERIFY_LACKS(ui.text("source"), "0.225");
    }

    void twoTracesShowWhereTheyDiverge() {
        const Driver ui;
        ui.drop({m_fixtures / "training.trace", m_fixtures / "serving.trace"});
        QCOMPARE(ui.markOf("outcome"), "suspect");
        TI_VERIFY_CONTAINS(ui.text("verdict"), "BGR");
        ui.press("N");
        TI_VERIFY_CONTAINS(ui.text("markedLine"), "x = (x - MEAN) / STD");
        ui.press("S");
        TI_VERIFY_CONTAINS(ui.text("source"), "A: serving.py");
        ui.runCommand("End comparison");
        QVERIFY(!ui.shows("stepsB"));
    }

    void aRunWithNoImagesSaysHowItEnded() {
        const Driver ui;
        ui.drop({m_fixtures / "empty.trace"});
        TI_VERIFY_CONTAINS(ui.text("verdict"), "The error came before any image");
        TI_VERIFY_CONTAINS(ui.text("checks"), "line 8 of empty.py with ValueError: <b>no</b> images");
    }

    void aDamagedTraceIsRejectedAndWhatWasOpenStays() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy"});
        ui.drop({m_fixtures / "cut.trace"});
        TI_VERIFY_CONTAINS(ui.text(), "cut.trace: damaged trace");
        QCOMPARE(ui.colour(), m_fixtures.text("photo_colour"));
    }

    /// A tensor's page listens to the same commands.
    void zoomingAStepLeavesATensorAsItWas() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy"});
        ui.drop({m_fixtures / "twice.trace"});
        ui.press("+");
        QCOMPARE(ui.zoom("before"), 2);
        QCOMPARE(ui.zoom("after"), 2);
        ui.press("Ctrl+W");
        QCOMPARE(ui.zoom(), 1);
    }

    void aNewRunClosesTheStepsThatWereOpenedFromTheLast() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy"});
        ui.drop({m_fixtures / "training.trace"});
        const QStringList before = ui.openFiles();
        ui.press("O");
        QCOMPARE(ui.openFiles().size(), before.size() + 1);
        ui.press("Ctrl+R");
        ui.press("F5");
        ui.click(ui.find("run"));
        QCOMPARE(ui.openFiles(), before);
        QCOMPARE(ui.currentTile("steps"), 4);
    }

    void aScriptIsNotRunWithoutItsSecret() {
        const Driver ui;
        ui.drop({m_fixtures / "secret.trace"});
        ui.press("F5");
        TI_VERIFY_CONTAINS(ui.text(), "leaves out a secret argument");
    }

    /// A click on a link is handled later, and by then a shorter run may have replaced the trace.
    void aStepOrPassThatTheTraceLacksIsIgnored() {
        ti::ui::Workspace workspace;
        ti::ui::TraceModel model(workspace);
        ti::ui::openPaths(workspace, {m_fixtures / "twice.trace"});
        Driver::waitUntil([&] { return !model.strips().empty(); });
        model.showStep(6);
        model.showPass(1);
        QCOMPARE(model.strips()[0].number(), 3);
    }

    void tilesWidenForLongerShapes() {
        const auto aspectFor = [this](const char* name) {
            ti::ui::Workspace workspace;
            const ti::ui::TraceModel model(workspace);
            ti::ui::openPaths(workspace, {m_fixtures / name});
            Driver::waitUntil([&] { return !model.strips().empty(); });
            return model.tilesOf(0).aspect;
        };
        QCOMPARE_GT(aspectFor("serving.trace"), aspectFor("training.trace")); // Its last step adds "BGR".
    }

    void theChosenFileStaysInSightAsItsLineGrows() {
        QStringList copies;
        for (int number = 0; number < 30; ++number) {
            const QString name = QString("scripts/copy%1.npy").arg(number);
            m_fixtures.write(name, m_fixtures.read("one.npy"));
            copies << m_fixtures / name;
        }
        const Driver ui;
        ui.drop(copies);
        ui.drop({m_fixtures / "one.npy"});
        const auto* list = ui.find<QTreeWidget>("files");
        QCOMPARE(list->currentItem()->text(0), "one.npy");
        // The list leaves the line's last pixel, which is padding, below its edge.
        QCOMPARE_LE(list->visualItemRect(list->currentItem()).bottom(), list->viewport()->height());
    }

    void escapeEndsAScriptThatIsRunningAgain() {
        const Driver ui;
        ui.drop({m_fixtures / "waiting.trace"});
        m_fixtures.write("scripts/wait", "");
        ui.press("F5");
        QTest::mouseClick(ui.find("run"), Qt::LeftButton);
        QVERIFY(QTest::qWaitFor([&] { return !m_fixtures.read("scripts/wait").isEmpty(); }, kPatienceMs));
        const QDir process("/proc/" + m_fixtures.read("scripts/wait"));
        QVERIFY(process.exists());
        ui.window().activateWindow(); // As a window manager does once the question has gone.
        QVERIFY(QTest::qWaitForWindowActive(&ui.window()));
        ui.press("Esc");
        QVERIFY(QTest::qWaitFor([&] { return !process.exists(); }, kPatienceMs));
        QCOMPARE(ui.colour("after"), m_fixtures.text("photo_colour"));
    }
};

QTEST_MAIN(TracesTest)
#include "traces_test.moc"
