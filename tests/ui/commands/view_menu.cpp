#include "tests/ui/commands/scenarios.hpp"
#include "tests/ui/plotted.hpp"

namespace ti::test {
namespace {

/// Measures the zoom by the patch in marked.npy, which is 32 elements wide.
int patchWidth(const Driver& ui) {
    return ui.areaOf(qRgb(255, 255, 0)).width();
}

/// For the rounding at a patch's edges, doubled by a zoom.
constexpr int kEdgePixels = 3;

void corrected(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.npy"});
    ui.press("2");
    QCOMPARE_NE(ui.colour(), fixtures.text("photo_colour"));
    ui.press("1");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    TI_VERIFY_CONTAINS(ui.text("caption"), "Corrected: scaled-twice undone");
}

void asStored(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("2");
    QCOMPARE(ui.colour(), fixtures.text("stored_colour"));
    TI_VERIFY_CONTAINS(ui.text("caption"), "As stored");
}

void stretched(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("3");
    QCOMPARE(ui.colour(), fixtures.text("stretched_colour"));
    TI_VERIFY_CONTAINS(ui.text("caption"), "Stretched");
}

void beforeAfter(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.npy"});
    ui.press("F");
    QCOMPARE(ui.colour(), fixtures.text("scaled_twice_colour"));
    QCOMPARE(ui.colourAt(kProbe + kNextTileAcross), fixtures.text("photo_colour"));
    ui.press("F");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
}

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
    QCOMPARE(ui.colourAt({40, 60}), fixtures.text("half_white_colour", {40, 60}));
    QCOMPARE(ui.colourAt({90, 60}), fixtures.text("photo_colour", {0, 90, 60}));
    ui.press("V");
    QCOMPARE(ui.colourAt({40, 60}), fixtures.text("photo_colour", {0, 40, 60}));

    ui.drop({fixtures / "right.npy"});
    ui.press("PgUp");
    ui.press("V");
    ui.chooseInMenu("right.npy");
    QCOMPARE(ui.colourAt({40, 60}), fixtures.text("photo_colour", {0, 40, 60}));
    QCOMPARE(ui.colourAt({90, 60}), fixtures.text("half_white_colour", {90, 60}));
}

void contactSheet(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    ui.press("G");
    const QPoint onLast = kProbe + kNextTileAcross + kNextTileDown;
    QCOMPARE(ui.colourAt(kProbe), fixtures.text("photo_colour", {0}));
    QCOMPARE(ui.colourAt(kProbe + kNextTileAcross), fixtures.text("photo_colour", {1}));
    QCOMPARE(ui.colourAt(kProbe + kNextTileDown), fixtures.text("photo_colour", {2}));
    QCOMPARE(ui.colourAt(onLast), fixtures.text("photo_colour", {3}));
    ui.click(ui.find("canvas"), ui.pointOf(onLast));
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {3}));
}

void nextItem(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    for (const int item : {1, 2, 3, 0}) {
        ui.press("Right");
        QCOMPARE(ui.colour(), fixtures.text("photo_colour", {item}));
        TI_VERIFY_CONTAINS(ui.text(), QString("item %1 of 0..3").arg(item));
    }
}

void previousItem(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    for (const int item : {3, 2}) {
        ui.press("Left");
        QCOMPARE(ui.colour(), fixtures.text("photo_colour", {item}));
    }
}

void zoomIn(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "marked.npy"});
    const int fitted = patchWidth(ui);
    QCOMPARE_GT(fitted, 32);
    for (const char* key : {"+", "="}) {
        ui.press(key);
        QCOMPARE_LE(std::abs(patchWidth(ui) - 2 * fitted), kEdgePixels);
        ui.press("0");
    }
}

void zoomOut(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "marked.npy"});
    const int fitted = patchWidth(ui);
    QCOMPARE_GT(fitted, 32);
    ui.press("-");
    QCOMPARE_LE(std::abs(2 * patchWidth(ui) - fitted), kEdgePixels);
}

void zoomFit(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "marked.npy"});
    const int fitted = patchWidth(ui);
    ui.press("=");
    QCOMPARE(ui.colourAt({1, 1}), "off the canvas");
    ui.press("0");
    QCOMPARE(patchWidth(ui), fitted);
    QCOMPARE(ui.colourAt({1, 1}), fixtures.text("photo_colour", {0, 1, 1}));
    QCOMPARE(ui.colourAt({126, 94}), fixtures.text("photo_colour", {0, 126, 94}));
}

void zoomActual(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "marked.npy"});
    ui.press("9");
    QCOMPARE_LE(std::abs(patchWidth(ui) - 32), 1);
}

void logCounts(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    QVERIFY(!plotsLogCounts(ui.find("histogram")));
    ui.press("Y");
    QVERIFY(plotsLogCounts(ui.find("histogram")));
    QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts, fixtures.call("red_counts", {0}).toArray());
    ui.drop({fixtures / "bgr.npy"}, "compareTarget");
    QVERIFY(plotsLogCounts(ui.find("pairHistogram")));
    ui.press("Y");
    QVERIFY(!plotsLogCounts(ui.find("pairHistogram")));
}

void nextScope(const Driver& ui, Fixtures& fixtures) {
    const QJsonArray ofAllItems = fixtures.call("red_counts", {0, 1, 2, 3}).toArray();
    ui.drop({fixtures / "batch.npy"});
    ui.press("Right");
    QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts, ofAllItems);
    ui.press("H");
    QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts, fixtures.call("red_counts", {1}).toArray());
    ui.press("H");
    QCOMPARE(plottedHistogram(ui.find("histogram"), 0).counts, ofAllItems);
}

void dark(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    QVERIFY(!ui.isDark());
    ui.press("Ctrl+Shift+D");
    QVERIFY(ui.isDark());
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    ui.press("Ctrl+Shift+D");
    QVERIFY(!ui.isDark());
}

} // namespace

Scenarios viewScenarios() {
    using enum ui::Command;
    return {
        {Corrected, corrected},
        {AsStored, asStored},
        {Stretched, stretched},
        {BeforeAfter, beforeAfter},
        {NextChannel, nextChannel},
        {NextColourMap, nextColourMap},
        {MarkRange, markRange},
        {ApplyExif, applyExif},
        {Overlay, overlay},
        {ContactSheet, contactSheet},
        {NextItem, nextItem},
        {PreviousItem, previousItem},
        {ZoomIn, zoomIn},
        {ZoomOut, zoomOut},
        {ZoomFit, zoomFit},
        {ZoomActual, zoomActual},
        {LogCounts, logCounts},
        {NextScope, nextScope},
        {Dark, dark},
    };
}

} // namespace ti::test
