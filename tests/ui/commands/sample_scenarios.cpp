#include "tests/ui/commands/scenarios.hpp"

#include <QTableView>

namespace ti::test {
namespace {

/// A pixel of the first box's left side in the first image.
constexpr QPoint kOnBox(10, 45);

int distanceBetween(const QString& one, const QString& other) {
    const QColor first = parseColour(one);
    const QColor second = parseColour(other);
    return std::abs(first.red() - second.red()) + std::abs(first.green() - second.green()) +
           std::abs(first.blue() - second.blue());
}

/// The colour on screen at the left edge of an element, where a box's side would be.
QColor colourAtLeftOf(const Driver& ui, QPoint element) {
    const QPoint edge = (ui.pointOf(element) + ui.pointOf(element - QPoint(1, 0))) / 2;
    return ui.find("canvas")->grab().toImage().pixelColor(edge);
}

QString cellOf(const Driver& ui, int row, int column) {
    return ui.find<QTableView>("table")->model()->index(row, column).data().toString();
}

void chooseKind(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "volume.npy"});
    QCOMPARE(ui.text("kindChip"), "Volume, likely");
    ui.press("J");
    ui.chooseInMenu("Feature maps");
    QCOMPARE(ui.text("kindChip"), "Feature maps");
    QCOMPARE(ui.tileCaptions().size(), 24);
    ui.press("R");
    QCOMPARE(ui.text("kindChip"), "Volume, likely");
    ui.press("L");
    TI_VERIFY_CONTAINS(ui.text(), "slice 48 of 0..95");
    ui.press("Ctrl+L");
    ui.click(ui.find("axes"));
    ui.enter("HWD");
    TI_VERIFY_CONTAINS(ui.text(), "slice 64 of 0..127");
}

void play(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "clip.npy"});
    QCOMPARE(ui.colour(), fixtures.text("frame_colour", {0}));
    ui.startPress("Space");
    Driver::waitUntil([&] { return ui.text().contains(QRegularExpression("frame [3-7] of")); });
    ui.press("Space");
    const int frame = QRegularExpression(R"(frame (\d) of)").match(ui.text()).captured(1).toInt();
    QCOMPARE(ui.colour(), fixtures.text("frame_colour", {frame}));
    TI_VERIFY_CONTAINS(ui.text("sampleBar"), "Play");
}

void nextCtWindow(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "volume.npy"});
    ui.press("Shift+W");
    QCOMPARE(ui.colour(), fixtures.text("slice_colour", {-160, 240}));
    ui.click(ui.find("window"));
    ui.chooseInMenu("Bone");
    QCOMPARE(ui.colour(), fixtures.text("slice_colour", {-500, 1300}));
}

void chooseBands(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "bands.npy"});
    QCOMPARE(ui.colour(), fixtures.text("band_colour", {3, 2, 1}));
    ui.press("Shift+C");
    ui.enter("7, 0, 13");
    TI_VERIFY_CONTAINS(ui.text(), "from 0 to 12");
    ui.press("Shift+C");
    ui.enter("7, 0, 12");
    QCOMPARE(ui.colour(), fixtures.text("band_colour", {7, 0, 12}));
}

void summary(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "scores.npy"});
    QCOMPARE(cellOf(ui, 1, 0), "2: 4.25");
    ui.press("Shift+T");
    QCOMPARE(cellOf(ui, 1, 0), "0");
    ui.runCommand("Top classes or class counts");
    ui.drop({fixtures / "names.txt"});
    QCOMPARE(cellOf(ui, 0, 0), "dog: 3.5");
}

void showTargets(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "detection.npz"});
    QCOMPARE(ui.tileCaptions().size(), 4);
    ui.clickTile(0);
    const QColor side = colourAtLeftOf(ui, kOnBox);
    QCOMPARE(colourAtLeftOf(ui, kOnBox + QPoint(0, 15)), side);
    ui.hover({30, 30});
    TI_VERIFY_CONTAINS(ui.text(), "box 0 from 10, 20 to 60, 70");
    ui.press("Shift+V");
    QVERIFY(colourAtLeftOf(ui, kOnBox) != side);
}

void nextBoxFormat(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "detection.npz"});
    QCOMPARE(ui.text("boxFormat"), "Boxes: xyxy in pixels");
    ui.clickTile(0);
    ui.press("W");
    QCOMPARE(ui.text("boxFormat"), "Boxes: xywh in pixels");
    ui.hover({31, 31});
    TI_VERIFY_CONTAINS(ui.text(), "from 10, 20 to 70, 90");
    QCOMPARE(ui.markOf("outcome"), "suspect");
    ui.click(ui.find("boxFormat"));
    ui.chooseInMenu("Detect automatically");
    QCOMPARE(ui.markOf("outcome"), "good");
}

void moreOpacity(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "segmentation.npz"});
    ui.clickTile(0);
    const QString plain = fixtures.text("photo_colour");
    const int before = distanceBetween(ui.colour(), plain);
    ui.press(".");
    QVERIFY(distanceBetween(ui.colour(), plain) > before);
}

void lessOpacity(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "segmentation.npz"});
    ui.clickTile(0);
    const QString outline = ui.colourAt({20, 60});
    for (int step = 0; step < 4; ++step)
        ui.press(",");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    QCOMPARE(ui.colourAt({20, 60}), outline);
}

void openClassNames(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "classified.npz"});
    QCOMPARE(ui.tileCaptions()[1], "1 class 0, 1.jpg");
    ui.press("Ctrl+Shift+L");
    ui.choosePath(fixtures / "names.txt");
    QCOMPARE(ui.tileCaptions()[0], "0 <b>bird</b>, 0.jpg");
    ui.drop({fixtures / "segmentation.npz"});
    ui.clickTile(0);
    TI_VERIFY_CONTAINS(ui.find("classLegend")->accessibleDescription(), "dog: 13%");
    ui.hover(kProbe);
    TI_VERIFY_CONTAINS(ui.text(), "class dog");
}

} // namespace

Scenarios sampleScenarios() {
    using enum ui::Command;
    return {
        {ChooseKind, chooseKind},
        {Play, play},
        {NextCtWindow, nextCtWindow},
        {ChooseBands, chooseBands},
        {Summary, summary},
        {ShowTargets, showTargets},
        {NextBoxFormat, nextBoxFormat},
        {MoreOpacity, moreOpacity},
        {LessOpacity, lessOpacity},
        {OpenClassNames, openClassNames},
    };
}

} // namespace ti::test
