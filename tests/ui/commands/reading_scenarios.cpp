#include "tests/ui/commands/scenarios.hpp"

namespace ti::test {
namespace {

void nextLayout(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "planar.npy"});
    ui.press("2");
    ui.press("L");
    TI_VERIFY_CONTAINS(ui.text("block"), "layout:    HWC");
    QCOMPARE(ui.colourAt({40, 1}), fixtures.text("planar_as_interleaved_colour", {40, 1}));
    ui.press("L");
    TI_VERIFY_CONTAINS(ui.text("block"), "layout:    CHW");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
}

void otherOrder(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "scrambled.npy"});
    ui.press("2"); // The corrected image is unscrambled already.
    QCOMPARE(ui.colour(), fixtures.text("scrambled_colour"));
    ui.press("X");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    ui.press("X");
    QCOMPARE(ui.colour(), fixtures.text("scrambled_colour"));
}

void swapChannels(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("B");
    QCOMPARE(ui.colour(), fixtures.text("swapped_colour"));
    QCOMPARE(ui.text("orderChip"), "BGR");
    ui.press("B");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    QCOMPARE(ui.text("orderChip"), "RGB");
}

void resetReading(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+L");
    ui.enter("dtype=float16");
    ui.press("I");
    for (const char* key : {"B", "X", "L"})
        ui.press(key);
    TI_VERIFY_CONTAINS(ui.text("evidence"), "chosen");
    ui.press("R");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    TI_VERIFY_CONTAINS(ui.text("block"), "NCHW");
    TI_VERIFY_LACKS(ui.text("evidence"), "chosen");
    TI_VERIFY_CONTAINS(ui.text(), "[expected float16 got float32]"); // An expectation is no part of the reading.
}

void adjustDump(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "dump.bin"});
    ui.press("Ctrl+D");
    TI_VERIFY_CONTAINS(ui.text("dumpStatus"), QString("%1 bytes").arg(96 * 128 * 3));
    ui.click(ui.find("shape"));
    ui.type("48,256,3");
    ui.press("Esc");
    ui.press("2"); // The corrected image would undo the wrong width.
    TI_VERIFY_CONTAINS(ui.text("block"), "(48, 256, 3)");
    QCOMPARE(ui.colourAt({200, 30}), fixtures.text("reshaped_colour", {QJsonArray{48, 256, 3}, 200, 30}));
}

void showLayouts(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "scrambled.npy"});
    QVERIFY(!ui.shows("readings"));
    ui.press("2");
    ui.press("Shift+L");
    ui.clickTile("HWC, other order", "readings");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    QCOMPARE(ui.tileCaptions("readings")[ui.currentTile("readings")], "HWC, other order");
    ui.press("Esc");
    QVERIFY(!ui.shows("readings"));
}

void showOrders(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Shift+B");
    ui.clickTile("BGR", "readings");
    QCOMPARE(ui.colour(), fixtures.text("swapped_colour"));
    ui.click(ui.find("orderChip"));
    QVERIFY(!ui.shows("readings"));
}

void showRecipes(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Shift+R");
    ui.clickTile("0 to 1", "readings");
    TI_VERIFY_CONTAINS(ui.text(), "[expected unit got imagenet]");
    ui.press("4");
    ui.press("O");
    QCOMPARE(ui.colour(), fixtures.text("stored_colour")); // A model that expects 0 to 1 takes the values as they are.
    ui.clickTile("I do not know", "readings");
    QCOMPARE(ui.markOf("outcome"), "good");
}

} // namespace

Scenarios readingScenarios() {
    using enum ui::Command;
    return {
        {NextLayout, nextLayout},     {OtherMemoryOrder, otherOrder}, {SwapChannels, swapChannels},
        {ResetReading, resetReading}, {AdjustDump, adjustDump},       {ShowLayouts, showLayouts},
        {ShowOrders, showOrders},     {ShowRecipes, showRecipes},
    };
}

} // namespace ti::test
