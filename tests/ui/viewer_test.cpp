#include "tests/ui/support/driver.hpp"
#include "tests/ui/support/plotted.hpp"

#include <QApplication>
#include <QClipboard>

using namespace ti;
using namespace ti::test;

class ViewerTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    void aDropShowsImageReportAndHistogram() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy"});
        QCOMPARE(ui.colour(), m_fixtures.text("photo_colour"));
        TI_VERIFY_CONTAINS(ui.text("block"), "  layout:    NCHW\n  dtype:     float32\n  shape:     (1, 3, 96, 128)");
        TI_VERIFY_CONTAINS(ui.text("verdict"), "Nothing found\nStandardized with ImageNet's mean and std");
        TI_VERIFY_CONTAINS(ui.text(), "Not checked: what your model expects");
        QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts, m_fixtures.call("red_counts", {0}).toArray());
    }

    void hoveringReadsOutAnElement() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy"});
        ui.hover(kProbe);
        const QString readout = ui.text("readout");
        QVERIFY2(readout.startsWith("[0, :, 60, 40]"), qPrintable(readout));
        QVERIFY2(readout.endsWith(m_fixtures.text("photo_colour").replace(" ", ", ")), qPrintable(readout));
    }

    void aShiftDragPicksTheHistogramsRegion() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy"});
        QTest::mousePress(ui.find("canvas"), Qt::LeftButton, Qt::ShiftModifier, ui.pointOf({10, 10}));
        QTest::mouseRelease(ui.find("canvas"), Qt::LeftButton, Qt::ShiftModifier, ui.pointOf({29, 19}));
        ui.settle();
        TI_VERIFY_CONTAINS(ui.text(), "20×10 at x 10, y 10");
        QCOMPARE(plottedHistogram(ui.find("histogram"), 0).total, 200);
    }

    void eachToggleChangesThePixelsAndTheReport() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy"});
        ui.press("2");
        QCOMPARE(ui.colour(), m_fixtures.text("stored_colour"));
        ui.press("3");
        QCOMPARE(ui.colour(), m_fixtures.text("stretched_colour"));
        ui.press("1");
        ui.press("B");
        QCOMPARE(ui.colour(), m_fixtures.text("swapped_colour"));
        TI_VERIFY_CONTAINS(ui.text("caption"), "BGR is swapped");
        ui.press("I");
        TI_VERIFY_CONTAINS(ui.text("evidence"), "BGR");
        ui.press("R");
        ui.press("C");
        QCOMPARE(ui.colour(), m_fixtures.text("channel_colour", {0}));
        ui.press("L");
        TI_VERIFY_CONTAINS(ui.text("block"), "NHWC");
        TI_VERIFY_CONTAINS(ui.text("evidence"), "NHWC was chosen");
        ui.click(ui.find("layoutChip"));
        ui.clickTile(0, "readings");
        TI_VERIFY_CONTAINS(ui.text("block"), "NCHW");
        ui.press("X");
        const PlottedHistogram green = plottedHistogram(ui.find("histogram"), 1);
        const double lowest = m_fixtures.call("lowest_green_if_interleaved").toDouble();
        QCOMPARE_LE(std::abs(green.firstCentre - lowest), green.binWidth * 0.501);
    }

    void findingsLeadToTheirItemAndFix() {
        const Driver ui;
        ui.drop({m_fixtures / "faulty.npy"});
        QCOMPARE(ui.currentTile(), 3);
        ui.click(ui.find("scaled-twice"));
        QCOMPARE(ui.currentTile("filmstrip"), 2);
        QCOMPARE(ui.colourAt(kProbe + kAfterFix), m_fixtures.text("photo_colour", {2})); // After the fix.
        ui.click(ui.find("non-finite"));
        QCOMPARE(ui.colourAt({70, 50}), "255 0 255");
        ui.press("Ctrl+Shift+C");
        TI_VERIFY_CONTAINS(QApplication::clipboard()->text(), "np.nan_to_num");
        ui.press("G");
        ui.press("1");
        QCOMPARE(ui.tileColour(2), m_fixtures.text("photo_colour", {2}));
        ui.press("Ctrl+L");
        ui.enter("dtype=float16");
        TI_VERIFY_CONTAINS(ui.text(), "[expected float16 got float32]");
    }

    void aRejectionLeavesWhatWasOpen() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy"});
        ui.drop({m_fixtures / "<b>cut.npy"});
        TI_VERIFY_CONTAINS(ui.text("rejection"), "<b>cut.npy: cut short");
        QCOMPARE(ui.openFiles(), QStringList{"one.npy"});
        QCOMPARE(ui.colour(), m_fixtures.text("photo_colour"));
    }

    void theEntryTreeIsSearchable() {
        const Driver ui;
        ui.drop({m_fixtures / "many.npz"});
        ui.press("Ctrl+F");
        ui.enter("video");
        TI_VERIFY_CONTAINS(ui.text("block"), "(2, 2, 3, 64, 64)");
        ui.press("Ctrl+F");
        ui.enter("small");
        TI_VERIFY_CONTAINS(ui.text("block"), "(96, 128, 3)");
        QCOMPARE(ui.colour(), m_fixtures.text("photo_colour", {2}));
    }

    void theDumpDialogAppliesAsYouType() {
        const Driver ui;
        ui.drop({m_fixtures / "dump.bin"});
        TI_VERIFY_CONTAINS(ui.text("notice"), "uint8 (96, 128, 3) is a guess");
        ui.press("Ctrl+D");
        ui.click(ui.find("shape"));
        ui.type("90,128,3");
        TI_VERIFY_CONTAINS(ui.text("block"), "(90, 128, 3)");
        TI_VERIFY_CONTAINS(ui.text(), "2304 bytes left over");
        ui.press("0");
        QVERIFY(ui.text("dumpStatus").startsWith("Not applied"));
    }

    void aPastedImageAndASampleOpen() {
        const Driver ui;
        ui.clickTile("Scrambled axes", "samples");
        TI_VERIFY_CONTAINS(ui.text("verdict").toLower(), "scrambled");
        QImage image(20, 20, QImage::Format_RGB32);
        image.fill(qRgb(9, 99, 199));
        QApplication::clipboard()->setImage(image);
        ui.press("Ctrl+V");
        QCOMPARE(ui.colourAt({5, 5}), "9 99 199");
    }
};

QTEST_MAIN(ViewerTest)
#include "viewer_test.moc"
