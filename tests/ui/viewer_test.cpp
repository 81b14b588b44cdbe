#include "tests/ui/driver.hpp"
#include "ui/widgets/plot.hpp"

#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QSlider>
#include <QTreeWidget>

using namespace ti;
using namespace ti::test;

class ViewerTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;

    [[nodiscard]] QString at(const QString& picture) const {
        return m_scratch.python("print(*(" + picture + ")[60, 40].astype(int))");
    }

private slots:
    void initTestCase() {
        Driver::keepSettingsIn(m_scratch);
        m_scratch.python("np.save('one.npy', batch(1)); x = batch(); x[2] /= 255; x[3, 1, 50, 70] = np.nan; "
                         "np.save('batch.npy', x)");
    }

    void aDropShowsPictureReportAndHistogram() {
        Driver ui;
        ui.drop({m_scratch / "one.npy"});
        QCOMPARE(ui.colourAt(40, 60), at("photo()"));
        QVERIFY(ui.text("block").contains("  layout:    NCHW\n  dtype:     float32\n  shape:     (1, 3, 96, 128)"));
        QCOMPARE(ui.text("verdict"), "No fault found: exactly the imagenet recipe.");
        QVERIFY(std::ranges::equal(ui.find<ui::Plot>("histogram")->histograms().at(0).histogram.counts,
                                   valuesOf(m_scratch.tensor("np.trim_zeros(np.bincount(photo()[..., 0].ravel()))"))));
        auto* canvas = ui.find<ui::Canvas>("canvas");
        QTest::mouseMove(ui.window.windowHandle(), canvas->mapTo(&ui.window, canvas->pointOf(40, 60).toPoint()));
        QVERIFY2(ui.text("readout").startsWith("[0, :, 60, 40]") &&
                     ui.text("readout").endsWith(at("photo()").replace(" ", ", ")),
                 qPrintable(ui.text("readout")));
        QTest::mousePress(canvas, Qt::LeftButton, Qt::ShiftModifier, canvas->pointOf(10, 10).toPoint());
        QTest::mouseRelease(canvas, Qt::LeftButton, Qt::ShiftModifier, canvas->pointOf(29, 19).toPoint());
        Driver::settle();
        QCOMPARE(ui.find<ui::Plot>("histogram")->histograms().at(0).moments.count, 200);
    }

    void eachToggleChangesThePixelsAndTheReport() {
        Driver ui;
        ui.drop({m_scratch / "one.npy"});
        ui.press("2");
        QCOMPARE(ui.colourAt(40, 60), at("(imagenet(photo()).clip(0, 1) * 255).round()"));
        ui.press("3");
        QCOMPARE(ui.colourAt(40, 60), at("((imagenet(photo()) - batch(1).min()) / batch(1).ptp() * 255).round()"));
        ui.press("1");
        ui.press("B");
        QCOMPARE(ui.colourAt(40, 60), at("photo()[..., ::-1]"));
        QVERIFY(ui.text("caption").contains("BGR swapped") && ui.text("remarks").contains("BGR (chosen)"));
        ui.press("R");
        ui.press("C");
        QCOMPARE(ui.colourAt(40, 60), at("photo()[..., [0, 0, 0]]"));
        ui.press("L");
        QVERIFY(ui.text("block").contains("NHWC") && ui.text("remarks").contains("NHWC was chosen"));
        auto* strip = ui.find<QListWidget>("readings");
        Driver::click(strip->viewport(), strip->visualItemRect(strip->item(0)).center());
        QVERIFY(ui.text("block").contains("NCHW"));
        ui.press("X");
        QCOMPARE(ui.find<ui::Plot>("histogram")->histograms().at(1).moments.min,
                 m_scratch.python("print(float(batch(1).reshape(-1, 3)[:, 1].min()))").toDouble());
    }

    void findingsLeadToTheirItemAndFix() {
        Driver ui;
        ui.drop({m_scratch / "batch.npy"});
        ui.press("Right");
        QCOMPARE(ui.colourAt(40, 60), at("photo(1)"));
        Driver::click(ui.find("scaled-twice"));
        QCOMPARE(ui.workspace.current()->view().item, 2);
        QCOMPARE(ui.colourAt(128 + 6 + 40, 60), at("photo(2)")); // "After the fix", beside what the model sees.
        Driver::click(ui.find("non-finite"));
        QCOMPARE(ui.colourAt(70, 50), "255 0 255");
        ui.press("Ctrl+Shift+C");
        QVERIFY(QApplication::clipboard()->text().contains("np.nan_to_num"));
        ui.press("G");
        QCOMPARE(ui.colourAt(40, 96 + 6 + 60), at("photo(2)"));
        ui.press("Ctrl+L");
        QTest::keyClicks(QApplication::focusWidget(), "dtype=float16");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        Driver::settle();
        QCOMPARE(ui.workspace.current()->inspection()->mismatches.at(0).text(), "[expected float16 got float32]");
    }

    void aRejectionLeavesWhatWasOpen() {
        Driver ui;
        m_scratch.write("<b>cut.npy", "\x93NUMPY\x01");
        ui.drop({m_scratch / "one.npy"});
        ui.drop({m_scratch / "<b>cut.npy"});
        QVERIFY(ui.text("rejection").contains("<b>cut.npy: cut short"));
        QCOMPARE(ui.workspace.documents().size(), 1U);
        QCOMPARE(ui.colourAt(40, 60), at("photo()"));
    }

    void theEntryTreeIsSearchable() {
        Driver ui;
        m_scratch.python("np.savez('many.npz', **{'a.big': batch(), 'a.small': photo(2), 'video': np.stack([batch(3), "
                         "batch(3)[::-1]])[:, :2, :, :64, :64]})");
        ui.drop({m_scratch / "many.npz"});
        for (const char* name : {"video", "small"}) {
            ui.press("Ctrl+F");
            ui.find<QLineEdit>("search")->clear();
            QTest::keyClicks(QApplication::focusWidget(), name);
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
            Driver::settle();
            QVERIFY(ui.workspace.current()->content().entry->name.ends_with(name));
        }
        QCOMPARE(ui.colourAt(40, 60), at("photo(2)"));
    }

    void theDumpDialogAppliesAsYouType() {
        Driver ui;
        m_scratch.python("photo().tofile('dump.bin')");
        ui.drop({m_scratch / "dump.bin"});
        QVERIFY(ui.text("notice").contains("uint8 (96, 128, 3) is a guess"));
        ui.press("Ctrl+D");
        auto* shape = ui.find<QLineEdit>("shape");
        shape->selectAll();
        QTest::keyClicks(shape, "90,128,3");
        Driver::settle();
        QVERIFY(ui.text("block").contains("(90, 128, 3)") && ui.text("remarks").contains("2304 bytes left over"));
        QTest::keyClicks(shape, "0");
        Driver::settle();
        QVERIFY(ui.text("dumpStatus").startsWith("Not applied"));
    }

    void aPastedPictureAndASampleOpen() {
        Driver ui;
        Driver::click(ui.find("scrambled-axes"));
        QVERIFY(ui.text("verdict").contains("scrambled"));
        QImage picture(20, 20, QImage::Format_RGB32);
        picture.fill(qRgb(9, 99, 199));
        QApplication::clipboard()->setImage(picture);
        ui.press("Ctrl+V");
        QCOMPARE(ui.colourAt(5, 5), "9 99 199");
    }

    void everyActionHasAMenuAndItsOwnKey() {
        const Driver ui;
        QSet<QString> keys;
        for (const ui::CommandInfo& info : ui::Commands::table()) {
            const QAction* action = ui.commands[info.command];
            const QString key = action->shortcut().toString();
            QVERIFY2(!key.isEmpty() && !action->associatedObjects().isEmpty(), info.text);
            QVERIFY2(!keys.contains(key) || (info.needs == ui::Needs::ComparePage && key[0].isDigit()), info.text);
            keys << key;
        }
    }
};

QTEST_MAIN(ViewerTest)
#include "viewer_test.moc"
