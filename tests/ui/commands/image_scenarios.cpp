#include "tests/ui/commands/scenarios.hpp"
#include "tests/ui/support/plotted.hpp"

#include <QClipboard>
#include <QGuiApplication>

namespace ti::test {
namespace {

void nextChannel(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    for (const int channel : {0, 1, 2}) {
        ui.press("C");
        QCOMPARE(ui.colour(), fixtures.text("channel_colour", {channel}));
    }
    ui.press("C");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
}

void nextColourMap(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "grey.npy"});
    QCOMPARE(ui.colour(), fixtures.text("channel_colour", {1}));
    for (const char* map : {"viridis", "inferno", "turbo"}) {
        ui.press("M");
        QCOMPARE(ui.colour(), fixtures.text("mapped_colour", {map}));
    }
}

void markRange(const Driver& ui, Fixtures& fixtures) {
    constexpr QPoint kAboveWhite(40, 60);
    constexpr QPoint kBelowBlack(50, 60);
    ui.drop({fixtures / "outliers.npy"});
    const QColor above = parseColour(ui.colourAt(kAboveWhite));
    const QColor below = parseColour(ui.colourAt(kBelowBlack));
    QCOMPARE_GT(above.red(), 2 * std::max(above.green(), above.blue()));
    QCOMPARE_GT(below.blue(), 2 * std::max(below.red(), below.green()));
    ui.press("O");
    QCOMPARE(ui.colourAt(kAboveWhite), "255 255 255");
    QCOMPARE(ui.colourAt(kBelowBlack), "0 0 0");
}

void applyExif(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "turned.png"});
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    ui.press("E");
    QCOMPARE(ui.colour(), fixtures.text("turned_colour"));
    TI_VERIFY_CONTAINS(ui.text("caption"), "EXIF");
}

void overlay(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "left.npy"});
    ui.drop({fixtures / "one.npy"});
    ui.press("V"); // With one label map open, there is nothing to ask.
    QCOMPARE(ui.colourAt({40, 60}), fixtures.text("whitened_colour", {40, 60}));
    QCOMPARE(ui.colourAt({90, 60}), fixtures.text("photo_colour", {0, 90, 60}));
    ui.press("V");
    QCOMPARE(ui.colourAt({40, 60}), fixtures.text("photo_colour", {0, 40, 60}));

    ui.drop({fixtures / "right.npy"});
    ui.press("PgUp");
    ui.press("V");
    ui.chooseInMenu("right.npy");
    QCOMPARE(ui.colourAt({40, 60}), fixtures.text("photo_colour", {0, 40, 60}));
    QCOMPARE(ui.colourAt({90, 60}), fixtures.text("whitened_colour", {90, 60}));
}

void logCounts(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    QVERIFY(!plotsLogCounts(ui.find("histogram")));
    ui.press("Y");
    QVERIFY(plotsLogCounts(ui.find("histogram")));
    QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts, fixtures.call("red_counts", {0}).toArray());
    ui.drop({fixtures / "bgr.npy"}, "compareTarget");
    QVERIFY(plotsLogCounts(ui.find("histogramB")));
    ui.press("Y");
    QVERIFY(!plotsLogCounts(ui.find("histogramB")));
}

void histogramOfItem(const Driver& ui, Fixtures& fixtures) {
    const QJsonArray ofAllItems = fixtures.call("red_counts", {0, 1, 2, 3}).toArray();
    ui.drop({fixtures / "batch.npy"});
    ui.press("Right");
    QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts, ofAllItems);
    ui.press("H");
    QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts, fixtures.call("red_counts", {1}).toArray());
    ui.press("H");
    QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts, ofAllItems);
}

/// A percentile comes from a sample, which moves the grey by a few levels.
void verifyGreyUnder(const Driver& ui, Fixtures& fixtures, const char* preset) {
    constexpr int kSampling = 4;
    QCOMPARE_LE(std::abs(parseColour(ui.colour()).red() - fixtures.call("grey_under", {preset}).toInt()), kSampling);
}

void rangePercentile(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "holes.npy"});
    ui.press("5");
    verifyGreyUnder(ui, fixtures, "percentile");
    TI_VERIFY_CONTAINS(ui.text("caption"), "stored values from 0 to");
}

void rangeSymmetric(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "holes.npy"});
    ui.press("6");
    verifyGreyUnder(ui, fixtures, "symmetric");
}

void rangeIgnoringZero(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "holes.npy"});
    ui.press("7");
    verifyGreyUnder(ui, fixtures, "ignoring zero");
    QCOMPARE(ui.text("range"), "Ignore 0");
}

void rangeAutomatic(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("6");
    QCOMPARE_NE(ui.colour(), fixtures.text("photo_colour"));
    ui.press("8");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
}

void copyImage(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.npy"});
    ui.runCommand("Copy the image");
    const QImage image = QGuiApplication::clipboard()->image();
    QCOMPARE(image.size(), kPhotoSize);
    QCOMPARE(colourText(image.pixelColor(kProbe)), fixtures.text("photo_colour"));
}

void copyValue(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "pixels.npy"});
    ui.hover(kProbe);
    ui.runCommand("Copy the value under the cursor");
    TI_VERIFY_CONTAINS(copied(), "[60, 40, :] = " + fixtures.text("photo_colour").replace(" ", ", "));
}

void copyStatistics(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "pixels.npy"});
    QTest::mousePress(ui.find("canvas"), Qt::LeftButton, Qt::ShiftModifier, ui.pointOf({10, 10}));
    QTest::mouseRelease(ui.find("canvas"), Qt::LeftButton, Qt::ShiftModifier, ui.pointOf({29, 19}));
    ui.settle();
    ui.runCommand("Copy the histogram's statistics");
    QCOMPARE(copied().section('\n', 1, 1), fixtures.text("red_figures", {10, 10, 20, 10}));
}

} // namespace

Scenarios imageScenarios() {
    using enum ui::Command;
    return {
        {NextChannel, nextChannel},
        {NextColourMap, nextColourMap},
        {MarkRange, markRange},
        {ApplyExif, applyExif},
        {Overlay, overlay},
        {RangePercentile, rangePercentile},
        {RangeSymmetric, rangeSymmetric},
        {RangeIgnoringZero, rangeIgnoringZero},
        {RangeAutomatic, rangeAutomatic},
        {LogCounts, logCounts},
        {HistogramOfItem, histogramOfItem},
        {CopyImage, copyImage},
        {CopyValue, copyValue},
        {CopyStatistics, copyStatistics},
    };
}

} // namespace ti::test
