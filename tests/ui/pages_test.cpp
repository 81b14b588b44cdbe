#include "tests/ui/support/driver.hpp"
#include "tests/ui/support/plotted.hpp"
#include "ui/theme/theme.hpp"
#include "ui/widgets/plots/range_handles.hpp"

#include <QJsonDocument>
#include <QSlider>
#include <QTableView>

using namespace ti;
using namespace ti::test;

/// What each page opens on, and what the mouse does there.
class PagesTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    void aSampleOpensOnTheItemAndMarksTheEntryThatAreWrong() {
        const Driver ui;
        ui.drop({m_fixtures / "crossed.npz"});
        QCOMPARE(ui.markOf("outcome"), "fault");
        QCOMPARE(ui.currentTile(), 3);
        QCOMPARE(ui.tileCaptions()[3], "3 crossed corners");
        const QStringList faulty = ui.markedRows("files").filter("fault");
        QCOMPARE(faulty.size(), 2);
        QCOMPARE(faulty[1], "boxes: fault");
    }

    void anImageWithNoObjectsMarksNoEntry() {
        const Driver ui;
        ui.drop({m_fixtures / "no_objects.npz"});
        QCOMPARE(ui.markOf("outcome"), "good");
        const QStringList marks = ui.markedRows("files");
        QVERIFY(marks.contains("boxes: good"));
        QCOMPARE(marks.filter(QRegularExpression("suspect|fault")), QStringList());
    }

    void aWideImageFillsAThirdOfTheWindow() {
        const Driver ui;
        ui.drop({m_fixtures / "wide.npy"});
        const QSize image = QRect(ui.pointOf({0, 0}), ui.pointOf({449, 299})).size();
        QCOMPARE_GE(1.0 * image.width() * image.height() / (ui.window().width() * ui.window().height()), 0.3);
        QVERIFY(!ui.shows("readings"));
    }

    void aFaultOpensBesideItsFix() {
        const Driver ui;
        ui.drop({m_fixtures / "twice.npy"});
        QCOMPARE_NE(ui.colour(), m_fixtures.text("photo_colour"));
        QCOMPARE(ui.colourAt(kProbe + kAfterFix), m_fixtures.text("photo_colour"));
        QCOMPARE(ui.text("code"), "x = x * 255");
    }

    void aRangeDoesNotHideTheFix() {
        const Driver ui;
        ui.drop({m_fixtures / "twice.npy"});
        ui.press("5");
        ui.press("F");
        QCOMPARE(ui.colourAt(kProbe + kAfterFix), m_fixtures.text("photo_colour"));
    }

    void anUntouchedViewFollowsTheFileToItsFault() {
        const Driver ui;
        m_fixtures.write("changing.npy", m_fixtures.read("one.npy"));
        ui.drop({m_fixtures / "changing.npy"});
        m_fixtures.write("changing.npy", m_fixtures.read("nan.npy"));
        ui.press("F5");
        QVERIFY(ui.areaOf(ui::colourOf(ui::TextColour::Fault).rgb()).contains(ui.pointOf({70, 50})));
        ui.press("O");
        QCOMPARE(ui.zoom(), 1.0); // The view zooms in on a finding only when the user asks.
        m_fixtures.write("changing.npy", m_fixtures.read("one.npy"));
        ui.press("F5");
        QVERIFY(ui.areaOf(ui::colourOf(ui::TextColour::Fault).rgb()).isEmpty());
    }

    void aRegionOnATurnedImageCountsWhatIsUnderIt() {
        const Driver ui;
        ui.drop({m_fixtures / "turned.png"});
        ui.press("E");
        QTest::mousePress(ui.find("canvas"), Qt::LeftButton, Qt::ShiftModifier, ui.pointOf({10, 100}));
        QTest::mouseRelease(ui.find("canvas"), Qt::LeftButton, Qt::ShiftModifier, ui.pointOf({29, 109}));
        ui.settle();
        QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts,
                 m_fixtures.call("turned_red_counts", {10, 100, 20, 10}).toArray());
    }

    void aBatchOpensAsAGridOnItsWorstItem() {
        const Driver ui;
        ui.drop({m_fixtures / "faulty.npy"});
        QCOMPARE(ui.currentTile(), 3);
        QCOMPARE(ui.tileCaptions().last(2), QStringList({"2 divided twice", "3 NaN or Inf"}));
        QCOMPARE(ui.tileColour(1), m_fixtures.text("photo_colour", {1}));
        QCOMPARE_NE(ui.tileColour(2), m_fixtures.text("photo_colour", {2})); // It is shown broken.
    }

    void aFewSaturatedValuesDoNotBlackOutAMap() {
        const Driver ui;
        ui.drop({m_fixtures / "depth.npy"});
        QCOMPARE_LE(std::abs(parseColour(ui.colour()).red() - m_fixtures.call("depth_grey").toInt()), 4);
        TI_VERIFY_CONTAINS(ui.text("legend"), "9 values");
        QCOMPARE_LT(plottedExtent(ui.find("histogram")).second, 5000);
    }

    void aHandleDragsTheDisplayRange() {
        const Driver ui;
        ui.drop({m_fixtures / "pixels.npy"});
        auto* handles = ui.find("histogram")->findChild<ui::RangeHandles*>();
        const auto pointAt = [&](double value) {
            return QPoint(qRound(handles->pixelOf(value)), handles->height() / 2);
        };
        QTest::mousePress(handles, Qt::LeftButton, {}, pointAt(255));
        QTest::mouseMove(handles, pointAt(180));
        QTest::mouseRelease(handles, Qt::LeftButton, {}, pointAt(180));
        ui.settle();
        const double high = handles->valueAt(pointAt(180).x());
        QCOMPARE(ui.colour(), m_fixtures.text("colour_between", {0.0, high}));
        QCOMPARE(ui.text("range"), "Custom");
    }

    void featureMapsAreAGridWithTheDeadOnesMarked() {
        const Driver ui;
        ui.drop({m_fixtures / "features.npy"});
        QCOMPARE(ui.tileCaptions().filter("constant"), QStringList({"5 constant channel", "17 constant channel"}));
        TI_VERIFY_CONTAINS(ui.text(), "5 and 17 of 128 never change");
        QCOMPARE(ui.tileCaptions("sparklines").size(), 128);
        TI_VERIFY_CONTAINS(ui.text("block"), "124 more]");
        ui.press("Ctrl+Shift+R");
        const QString means = copied().section("per-channel mean: ", 1).section('\n', 0, 0);
        const QJsonArray listed = QJsonDocument::fromJson(means.toUtf8()).array();
        QCOMPARE(listed.size(), 128);
        QCOMPARE_LT(std::abs(listed.last().toDouble() - m_fixtures.call("feature_means").toArray().last().toDouble()),
                    1e-3);
        ui.clickTile(2, "sparklines");
        QCOMPARE(ui.text("channel"), "Channel 2");
        QCOMPARE(plottedHistogram(ui.find("histogram"), 0).total, 48 * 48);
    }

    void aSmallTensorIsATable() {
        const Driver ui;
        ui.drop({m_fixtures / "boxes.npy"});
        const auto* table = ui.find<QTableView>("table");
        ui.click(table->viewport(), table->visualRect(table->model()->index(2, 3)).center());
        ui.press("Left");
        ui.runCommand("Copy the value under the cursor");
        QCOMPARE(copied(), "15");
    }

    void anAmbiguousLayoutOpensItsReadings() {
        const Driver ui;
        ui.drop({m_fixtures / "ambiguous.npy"});
        ui.clickTile("CHW", "readings");
        TI_VERIFY_CONTAINS(ui.text("block"), "layout:    CHW");
    }

    void eachLeadingAxisHasASlider() {
        const Driver ui;
        ui.drop({m_fixtures / "clips.npy"});
        ui.press("G");
        QTest::keyClick(ui.find("sliders")->findChild<QSlider*>(), Qt::Key_End);
        ui.settle();
        QCOMPARE(ui.currentTile("filmstrip"), 3);
        QVERIFY(ui.tileCaptions("filmstrip")[3].startsWith("[1, 0]"));
    }

    void aRightClickOffersCopies() {
        const Driver ui;
        ui.drop({m_fixtures / "pixels.npy"});
        ui.hover(kProbe);
        QTest::mouseClick(ui.find("canvas"), Qt::RightButton, {}, ui.pointOf(kProbe));
        ui.chooseInMenu("value");
        QVERIFY2(copied().startsWith("[60, 40, :]"), qPrintable(copied()));
    }

    void everyEntryHasItsOwnMark() {
        const Driver ui;
        ui.drop({m_fixtures / "sample.npz"});
        QCOMPARE(ui.markedRows("files"),
                 QStringList({"sample.npz: fault", "images: good", "odd: suspect", "scores: fault"}));
    }

    void histogramsShareAnAxisOnlyOnOneScale() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy", m_fixtures / "suspect.npy"});
        QCOMPARE_LT(plottedExtent(ui.find("histogramB")).second, 1.1);
        QCOMPARE_GT(plottedExtent(ui.find("histogramA")).second, 1.5);
        ui.press("Shift+U");
        QCOMPARE(plottedExtent(ui.find("histogramB")), plottedExtent(ui.find("histogramA")));
    }

    void aComparisonOpensWhereTheTwoDiffer() {
        const Driver ui;
        ui.drop({m_fixtures / "batch.npy", m_fixtures / "patched.npy"});
        TI_VERIFY_CONTAINS(ui.text(), "item 2 of");
        ui.drop({m_fixtures / "features.npy", m_fixtures / "patched_features.npy"});
        TI_VERIFY_CONTAINS(ui.text("pairCaption"), "Channel 20 of");
        QCOMPARE_NE(ui.colourAt({9, 9}, "canvasA"), ui.colourAt({9, 9}, "canvasB"));
        ui.press("C");
        QCOMPARE(ui.colourAt({9, 9}, "canvasA"), ui.colourAt({9, 9}, "canvasB"));
    }

    void aComparisonStepsThroughTheSlicesOfVolumes() {
        const Driver ui;
        ui.drop({m_fixtures / "volume.npy", m_fixtures / "patched_volume.npy"});
        TI_VERIFY_CONTAINS(ui.text("pairCaption"), "Channel 7 of");
        ui.press("C");
        TI_VERIFY_CONTAINS(ui.text("pairCaption"), "Channel 8 of");
    }

    void theWheelChangesNoRule() {
        const Driver ui;
        ui.drop({m_fixtures / "one.npy", m_fixtures / "half.json"});
        ui.press("Ctrl+T");
        QWheelEvent wheel({4, 4}, {}, {}, {0, -120}, Qt::NoButton, Qt::NoModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(ui.find("dtype"), &wheel);
        QCOMPARE(ui.find("dtype")->property("currentText").toString(), "float16");
    }

    void anAuditFindsTheOddFileAndFollowsTheContract() {
        const Driver ui;
        ui.drop({m_fixtures / "folder"});
        TI_VERIFY_CONTAINS(ui.text("verdict").toLower(), "1 of 9 files");
        TI_VERIFY_CONTAINS(ui.text("auditCase"), "float16, where most are float32");
        QCOMPARE(ui.tileCaptions("audit").first(), "6.npy");
        TI_VERIFY_LACKS(ui.text(), "Nothing found");
        ui.press("Return");
        ui.drop({m_fixtures / "half.json"}); // While another page is in front.
        ui.press("Esc");
        TI_VERIFY_CONTAINS(ui.text("verdict").toLower(), "8 of 9 files");
        ui.runCommand("Stop using the contract");
        TI_VERIFY_CONTAINS(ui.text("verdict").toLower(), "1 of 9 files");
    }
};

QTEST_MAIN(PagesTest)
#include "pages_test.moc"
