#include "tests/ui/commands/scenarios.hpp"

namespace ti::test {
namespace {

void openModel(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "unit.npy"});
    QCOMPARE(ui.markOf("outcome"), "good");
    ui.press("Ctrl+M");
    ui.choosePath(fixtures / "classifier.onnx");
    TI_VERIFY_CONTAINS(ui.text("verdict"), "Normalize is missing");
    TI_VERIFY_CONTAINS(ui.text("predictions"), "The fix changes the model's best class from");
}

void showModel(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "unit.npy", fixtures / "classifier.onnx"});
    ui.press("Ctrl+Shift+M");
    QCOMPARE(ui.title(), "classifier.onnx - Tensor Inspector");
    TI_VERIFY_CONTAINS(ui.text("facts"), "float32 (any, 3, 96, 128) NCHW");
    ui.press("Ctrl+Shift+C");
    TI_VERIFY_CONTAINS(copied(), "x.resize((128, 96)");
    ui.press("Ctrl+Shift+R");
    TI_VERIFY_CONTAINS(copied(), "Its metadata gives");
    ui.press("Esc");
    QCOMPARE(ui.title(), "unit.npy - Tensor Inspector");
}

void browseModel(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "weights.safetensors"});
    TI_VERIFY_CONTAINS(ui.text("verdict"), "Trained on standardized input");
    ui.press("Ctrl+J");
    ui.press("Ctrl+F");
    ui.enter("stem.conv");
    TI_VERIFY_CONTAINS(ui.text("block"), "(24, 3, 3, 3)");
    TI_VERIFY_LACKS(ui.text("verdict"), "this model");
}

void contractFromModel(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "unit.npy", fixtures / "weights.safetensors"});
    ui.runCommand("Create a contract from the model");
    TI_VERIFY_CONTAINS(ui.text("recipe result"), "got unit");
    ui.press("Return");
    ui.runCommand("Stop using the model");
    TI_VERIFY_CONTAINS(ui.text(), "expected any standardized got unit");
}

void removeModel(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "unit.npy", fixtures / "classifier.onnx"});
    QCOMPARE(ui.markOf("outcome"), "fault");
    ui.runCommand("Stop using the model");
    QCOMPARE(ui.markOf("outcome"), "good");
    QVERIFY(!ui.shows("predictions"));
}

} // namespace

Scenarios modelScenarios() {
    using enum ui::Command;
    return {
        {OpenModel, openModel},     {ShowModel, showModel},
        {BrowseModel, browseModel}, {ContractFromModel, contractFromModel},
        {RemoveModel, removeModel},
    };
}

} // namespace ti::test
