#include "tests/ui/commands/scenarios.hpp"

#include <QTableView>

namespace ti::test {
namespace {

/// Measures the zoom by the patch in marked.npy, which is 32 elements wide.
int patchWidth(const Driver& ui) {
    return ui.areaOf(qRgb(255, 255, 0)).width();
}

/// This allows for rounding at the edges of the patch, which zooming doubles.
constexpr int kEdgePixels = 3;

void corrected(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.npy"});
    ui.press("2");
    QCOMPARE_NE(ui.colour(), fixtures.text("photo_colour"));
    ui.press("1");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    TI_VERIFY_CONTAINS(ui.text("caption"), "Fault undone: divided twice");
}

void asStored(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("2");
    QCOMPARE(ui.colour(), fixtures.text("stored_colour"));
    TI_VERIFY_CONTAINS(ui.text("caption"), "Nothing is undone");
}

void stretched(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("3");
    QCOMPARE(ui.colour(), fixtures.text("stretched_colour"));
    TI_VERIFY_CONTAINS(ui.text("caption"), "Stretched");
}

void beforeAfter(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.npy"});
    ui.press("1");
    ui.press("F");
    QCOMPARE(ui.colour(), fixtures.text("scaled_twice_colour"));
    QCOMPARE(ui.colourAt(kProbe + kAfterFix), fixtures.text("photo_colour"));
    ui.press("F");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
}

void modelsView(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.npy"});
    ui.press("1");
    ui.press("4");
    QCOMPARE(ui.colour(), fixtures.text("scaled_twice_colour"));
    TI_VERIFY_CONTAINS(ui.text("caption"), "faults are left as they are");
}

void grid(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    ui.press("G");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {0}));
    ui.press("G");
    for (const int item : {0, 1, 2, 3})
        QCOMPARE(ui.tileColour(item), fixtures.text("photo_colour", {item}));
    ui.clickTile(3);
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {3}));
    ui.clickTile(1, "filmstrip");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {1}));
    ui.press("Esc");
    QCOMPARE(ui.currentTile(), 1);
}

void table(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "grey.npy"});
    ui.press("Shift+T");
    const QModelIndex cell = ui.find<QTableView>("table")->model()->index(kProbe.y(), kProbe.x());
    QCOMPARE(cell.data().toString(), fixtures.text("channel_colour", {1}).section(' ', 0, 0));
    ui.press("Shift+T");
    QCOMPARE(ui.colour(), fixtures.text("channel_colour", {1}));
}

void verifyOrderOfTiles(const Driver& ui, Fixtures& fixtures, const QJsonArray& items) {
    for (int place = 0; place < items.size(); ++place)
        QCOMPARE(ui.tileColour(place), fixtures.text("photo_colour", {items[place]}));
}

void nextSort(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "faulty.npy"});
    ui.press("Shift+G");
    QCOMPARE(ui.tileCaptions().first(2), QStringList({"2 divided twice", "3 NaN or Inf"}));
    ui.drop({fixtures / "batch.npy"});
    ui.press("Shift+G");
    for (const char* figure : {"mean", "std", "min", "max"}) {
        ui.press("Shift+G");
        verifyOrderOfTiles(ui, fixtures, fixtures.call("items_by", {figure}).toArray());
        TI_VERIFY_CONTAINS(ui.tileCaptions().first(), figure);
    }
}

void reverseSort(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    ui.runCommand("Sort descending");
    verifyOrderOfTiles(ui, fixtures, {3, 2, 1, 0});
    ui.press("Left"); // The arrow keys follow the sorted order.
    ui.press("Return");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {1}));
}

void nextItem(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    ui.press("G");
    for (const int item : {1, 2, 3, 0}) {
        ui.press("Right");
        QCOMPARE(ui.colour(), fixtures.text("photo_colour", {item}));
        QCOMPARE(ui.currentTile("filmstrip"), item);
    }
}

void previousItem(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    for (const int item : {3, 2}) {
        ui.press("Left");
        QCOMPARE(ui.currentTile(), item);
    }
}

void showFiles(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    QVERIFY(!ui.shows("files"));
    ui.drop({fixtures / "twice.npy"});
    QCOMPARE(ui.markedRows("files"), QStringList({"one.npy: good", "twice.npy: fault"}));
    ui.press("Ctrl+B");
    QVERIFY(!ui.shows("files"));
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
    QCOMPARE(ui.text("zoom"), "100%");
    QCOMPARE_LE(std::abs(patchWidth(ui) - 32), 1);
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
        {ModelsView, modelsView},
        {BeforeAfter, beforeAfter},
        {Grid, grid},
        {Table, table},
        {NextSort, nextSort},
        {ReverseSort, reverseSort},
        {NextItem, nextItem},
        {PreviousItem, previousItem},
        {ZoomIn, zoomIn},
        {ZoomOut, zoomOut},
        {ZoomFit, zoomFit},
        {ZoomActual, zoomActual},
        {ShowFiles, showFiles},
        {Dark, dark},
    };
}

} // namespace ti::test
