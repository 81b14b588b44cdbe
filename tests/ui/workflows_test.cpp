#include "tests/ui/driver.hpp"

#include <QLineEdit>
#include <QTableView>

using namespace ti;
using namespace ti::test;

class WorkflowsTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;

private slots:
    void initTestCase() {
        Driver::keepSettingsIn(m_scratch);
        m_scratch.python(R"(
import os; np.save('a.npy', batch(1)); chw(unit(photo()[..., ::-1])).tofile('b.bin'); os.mkdir('data')
for name, n, label in (('1-one', 1, 0), ('2-short', 3, 1), ('3-unknown', 4, 10)):
    np.savez(f'data/{name}.npz', images=batch(n), labels=np.arange(n) // 3 * label, mask=np.ones((n, 96, 128), bool))
source().save('data/4-cut.jpg'); os.truncate('data/4-cut.jpg', 9000))");
    }

    void twoFilesAreComparedAndTheSwitchesUndoTheCauses() {
        Driver ui;
        const QString truth = m_scratch.python("print(*photo()[60, 40])");
        const QString swapped = m_scratch.python("print(*photo()[60, 40, ::-1])");
        ui.drop({m_scratch / "a.npy", m_scratch / "b.bin"});
        QVERIFY2(ui.text("summary").startsWith("B is A with its channels reversed and scaled by the unit recipe"),
                 qPrintable(ui.text("summary")));
        QCOMPARE(ui.colourAt(40, 60, "canvasB"), swapped);
        ui.press("2");
        QCOMPARE(ui.colourAt(40, 60, "canvasB"), truth); // Left of the wipe is A.
        ui.press("3");
        QTRY_COMPARE(ui.colourAt(40, 60, "canvasB"), truth);
        QTRY_COMPARE(ui.colourAt(40, 60, "canvasB"), swapped);
        ui.press("4");
        QVERIFY(ui.colourAt(40, 60, "canvasB").section(' ', 1, 1).toInt() < 240);
        Driver::click(ui.find("channel-order"), {8, 8});
        ui.press("U");
        QVERIFY(ui.colourAt(40, 60, "canvasB").section(' ', 1, 1).toInt() > 240);
        ui.press("1");
        QCOMPARE(ui.colourAt(40, 60, "canvasB"), truth);
        ui.press("=");
        QCOMPARE(ui.find<ui::Canvas>("canvasA")->viewport().zoom, 2.0);
        m_scratch.python("batch(1).tofile('b.bin')");
        QTRY_COMPARE(ui.text("summary"), "A and B are identical.");
        ui.press("S");
        QCOMPARE(ui.workspace.pairing()->a().origin().name, "b.bin");
        ui.press("Ctrl+W");
        QWidget* target = ui.find("compareTarget");
        ui.drop({m_scratch / "a.npy"}, target->mapTo(&ui.window, target->rect().center()));
        QCOMPARE(ui.workspace.page(), ui::Workspace::Page::Compare);
    }

    void aContractChecksOpenTensorsAndFolders() {
        Driver ui;
        ui.drop({m_scratch / "data/3-unknown.npz"});
        ui.drop({TI_ROOT "/tests/data/contract_v1.json"});
        QVERIFY(ui.text("labels classes").contains("[expected 0..9 got 10 at [3]]") &&
                ui.text("images device").contains("Cannot be checked"));
        Driver::click(ui.find("labels classes"));
        QVERIFY(ui.workspace.current()->view().highlight == Rect({3, 0, 1, 1}));
        ui.drop({m_scratch / "data"});
        auto* table = ui.find<QTableView>("audit");
        QStringList statuses;
        for (int row = 0; row < table->model()->rowCount(); ++row)
            statuses << table->model()->index(row, 0).data().toString();
        QCOMPARE(statuses, QStringList({"rejected", "fail", "pass", "pass"}));
        Driver::click(table->viewport(), table->visualRect(table->model()->index(2, 1)).center());
        QCOMPARE(ui.workspace.current()->origin().name, "1-one.npz");
        QVERIFY(ui.text("contractStatus").startsWith("Meets"));
    }

    void aContractIsCreatedAndEditedInAForm() {
        Driver ui;
        ui.drop({m_scratch / "a.npy"});
        ui.press("Ctrl+N");
        auto* recipe = ui.find<QLineEdit>("recipe");
        QCOMPARE(recipe->text(), "imagenet");
        recipe->selectAll();
        QTest::keyClicks(recipe, "clip");
        QTest::keyClick(recipe, Qt::Key_Return);
        Driver::settle();
        QVERIFY(ui.text("input recipe").contains("[expected clip got imagenet]"));
    }

    void aFileRewrittenInALoopNeverBreaksTheView_data() {
        QTest::addColumn<int>("repeats");
        QTest::newRow("copied") << 1;
        QTest::newRow("mapped") << 120;
    }

    void aFileRewrittenInALoopNeverBreaksTheView() {
        QFETCH(int, repeats);
        Driver ui;
        const QString make = QString("x = np.tile(batch(), (%1, 1, 1, 1))\n").arg(repeats);
        m_scratch.python(make + "np.save('live.npy', x)");
        ui.drop({m_scratch / "live.npy"});
        ui.press("Right");
        ui.press("=");
        const std::unique_ptr<QThread> writer(QThread::create([&] {
            m_scratch.python(make + "import time; end = time.time() + 1.5\nwhile time.time() < end: "
                                    "np.save('live.npy', x)\nnp.save('live.npy', x[::-1])");
        }));
        writer->start();
        while (!writer->isFinished()) { // Each press draws from the file as it is then.
            QTest::keyClick(&ui.window, Qt::Key_1);
            QTest::qWait(20);
        }
        const QString last = m_scratch.python("print(*photo(2)[50, 60])");
        QTRY_COMPARE_WITH_TIMEOUT(ui.colourAt(60, 50), last, 30'000);
        QTRY_VERIFY(ui.workspace.current()->staleness().isEmpty() && !ui.workspace.current()->busy());
        QCOMPARE(ui.find<ui::Canvas>("canvas")->viewport().zoom, 2.0);
        QVERIFY(QFile::resize(m_scratch / "live.npy", 200));
        QTRY_VERIFY(ui.workspace.current()->staleness().contains("cut short"));
        QVERIFY(QFile::remove(m_scratch / "live.npy"));
        QTRY_VERIFY(ui.workspace.current()->staleness().contains("no such file"));
        QVERIFY(ui.text("notice").startsWith("Stale"));
        QCOMPARE(ui.colourAt(60, 50), last);
    }

    void fiftyFilesOpenAndOneClosesWhileScanning() {
        Driver ui;
        m_scratch.python(
            "x = batch(1)\nfor n in range(50): np.save(f'f{n}.npy', np.tile(x, (2000 if n == 0 else 1, 1, 1, 1)))");
        QStringList paths;
        for (int number = 0; number < 50; ++number)
            paths << m_scratch / QString("f%1.npy").arg(number);
        ui.drop(paths, {600, 300}, false);
        while (ui.workspace.current() == nullptr)
            QApplication::processEvents();
        QVERIFY(ui.workspace.current()->busy());
        ui.press("Ctrl+W");
        QCOMPARE(ui.workspace.documents().size(), 49U);
        QVERIFY(std::ranges::all_of(ui.workspace.documents(),
                                    [](const ui::Document* document) { return document->content().complete; }));
    }
};

QTEST_MAIN(WorkflowsTest)
#include "workflows_test.moc"
