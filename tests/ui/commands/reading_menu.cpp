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
    ui.press("2"); // The corrected picture is unscrambled already.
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
    TI_VERIFY_CONTAINS(ui.text("remarks"), "BGR (chosen)");
    ui.press("B");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    TI_VERIFY_CONTAINS(ui.text("remarks"), "RGB (chosen)");
}

void resetReading(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+L");
    ui.enter("dtype=float16");
    for (const char* key : {"B", "X", "L"})
        ui.press(key);
    TI_VERIFY_CONTAINS(ui.text("remarks"), "chosen");
    ui.press("R");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    TI_VERIFY_CONTAINS(ui.text("block"), "NCHW");
    TI_VERIFY_LACKS(ui.text("remarks"), "chosen");
    TI_VERIFY_CONTAINS(ui.text(), "[expected float16 got float32]"); // An expectation is no part of the reading.
}

void adjustDump(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "dump.bin"});
    ui.press("Ctrl+D");
    TI_VERIFY_CONTAINS(ui.text("dumpStatus"), QString("%1 bytes").arg(96 * 128 * 3));
    ui.click(ui.find("shape"));
    ui.type("48,256,3");
    ui.press("Esc");
    ui.press("2"); // The corrected picture would undo the wrong width.
    TI_VERIFY_CONTAINS(ui.text("block"), "(48, 256, 3)");
    QCOMPARE(ui.colourAt({200, 30}), fixtures.text("reshaped_colour", {QJsonArray{48, 256, 3}, 200, 30}));
}

} // namespace

Scenarios readingScenarios() {
    using enum ui::Command;
    return {
        {NextLayout, nextLayout},     {OtherOrder, otherOrder}, {SwapChannels, swapChannels},
        {ResetReading, resetReading}, {AdjustDump, adjustDump},
    };
}

} // namespace ti::test
