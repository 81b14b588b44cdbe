#include "tests/ui/commands/scenarios.hpp"

namespace ti::test {
namespace {

void dropModels(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "first.onnx", fixtures / "transposed.onnx", fixtures / "x.npy"});
}

void nextLayer(const Driver& ui, Fixtures& fixtures) {
    dropModels(ui, fixtures);
    TI_VERIFY_CONTAINS(ui.text("verdict"), "The kernels of outer are transposed");
    TI_VERIFY_CONTAINS(ui.text("layerText"), "outer in B");
    QCOMPARE(ui.markedRows("layers")[4], "relu2: good exact");
    QCOMPARE(ui.tileCaptions("channelsA"), ui.tileCaptions("channelsDifference"));
    QCOMPARE(ui.tileCaptions("channelsB").first(), fixtures.text("worst_channel"));
    ui.press("Down");
    TI_VERIFY_CONTAINS(ui.text("layerText"), "sum in B");
}

void previousLayer(const Driver& ui, Fixtures& fixtures) {
    dropModels(ui, fixtures);
    ui.press("Up");
    TI_VERIFY_CONTAINS(ui.text("layerText"), "relu2 in B");
}

void divergingLayer(const Driver& ui, Fixtures& fixtures) {
    dropModels(ui, fixtures);
    ui.click(ui.find("sqnr")->findChild<QWidget*>(), {45, 20});
    TI_VERIFY_CONTAINS(ui.text("layerText"), "stem in B");
    ui.press("N");
    TI_VERIFY_CONTAINS(ui.text("layerText"), "outer in B");
    ui.press("Ctrl+Shift+C");
    TI_VERIFY_CONTAINS(copied(), "height and width");
    ui.press("Ctrl+Shift+E");
    ui.choosePath(fixtures / "out/layers.html");
    QVERIFY(fixtures.read("out/layers.html").contains("The kernels of outer are transposed"));
}

void worstChannels(const Driver& ui, Fixtures& fixtures) {
    dropModels(ui, fixtures);
    ui.press("2");
    ui.press("1");
    QCOMPARE(ui.tileCaptions("channelsB").first(), fixtures.text("worst_channel"));
}

void allChannels(const Driver& ui, Fixtures& fixtures) {
    dropModels(ui, fixtures);
    ui.press("2");
    QCOMPARE(ui.tileCaptions("channelsDifference"), QStringList{"channels 0 to 7, row by row"});
}

void layerWeights(const Driver& ui, Fixtures& fixtures) {
    dropModels(ui, fixtures);
    ui.press("3");
    TI_VERIFY_CONTAINS(ui.text("layerText"), "The filters of outer");
    QCOMPARE(ui.tileCaptions("channelsDifference").first(), fixtures.text("worst_filter"));
    ui.press("Down"); // A sum has no weights.
    TI_VERIFY_CONTAINS(ui.tileCaptions("channelsB").first(), "channel");
    ui.press("Up");
    ui.press("Up");
    TI_VERIFY_CONTAINS(ui.text("layerText"), "The filters of inner");
}

void openLayer(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "layers-a.npz", fixtures / "layers-b.npz"});
    ui.press("O");
    TI_VERIFY_CONTAINS(ui.text(), "outer of A against outer of B");
    ui.press("Esc");
    ui.press("Up");
    ui.press("O");
    QCOMPARE(ui.markOf("outcome"), "good");
    TI_VERIFY_LACKS(ui.openFiles().join(' '), "outer");
}

void showLayers(const Driver& ui, Fixtures& fixtures) {
    dropModels(ui, fixtures);
    ui.drop({fixtures / "x.npy"});
    ui.runCommand("Back to the layers");
    QCOMPARE(ui.title(), "first.onnx against transposed.onnx - Tensor Inspector");
    ui.press("S");
    QCOMPARE(ui.title(), "transposed.onnx against first.onnx - Tensor Inspector");
    ui.press("Ctrl+W");
    QCOMPARE(ui.title(), "x.npy - Tensor Inspector");
}

void compareAgain(const Driver& ui, Fixtures& fixtures) {
    fixtures.write("out/export.onnx", fixtures.read("endless.onnx"));
    ui.startDrop({fixtures / "first.onnx", fixtures / "out/export.onnx", fixtures / "x.npy"});
    Driver::waitUntil([&] { return ui.text().contains("Comparing the layers..."); });
    ui.press("Esc");
    TI_VERIFY_CONTAINS(ui.text("verdict"), "cancelled");
    fixtures.write("out/export.onnx", fixtures.read("half.onnx"));
    ui.press("F5");
    TI_VERIFY_CONTAINS(ui.text("verdict"), "No layer differs by more than the rounding of float16");
}

void inputFile(const Driver& ui, Fixtures& fixtures) {
    ui.clickTile("Two models", "samples");
    TI_VERIFY_CONTAINS(ui.text("verdict"), "is too narrow");
    TI_VERIFY_CONTAINS(ui.text("checks"), "bundled photo");
    ui.runCommand("Run both models on a photo or tensor");
    ui.choosePath(fixtures / "x.npy");
    TI_VERIFY_CONTAINS(ui.text("checks"), "compared on x.npy");
}

void inputFolder(const Driver& ui, Fixtures& fixtures) {
    dropModels(ui, fixtures);
    ui.runCommand("Run both models on a folder");
    ui.choosePath(fixtures / "two inputs");
    TI_VERIFY_CONTAINS(ui.text("answers").toLower(), "of 2 inputs");
}

} // namespace

Scenarios layerScenarios() {
    using enum ui::Command;
    return {{NextLayer, nextLayer},     {PreviousLayer, previousLayer}, {DivergingLayer, divergingLayer},
            {OpenLayer, openLayer},     {ShowLayers, showLayers},       {CompareAgain, compareAgain},
            {InputFile, inputFile},     {InputFolder, inputFolder},     {WorstChannels, worstChannels},
            {AllChannels, allChannels}, {LayerWeights, layerWeights}};
}

} // namespace ti::test
