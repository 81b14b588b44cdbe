#include "tests/ui/commands/scenarios.hpp"

namespace ti::test {
namespace {

/// B differs by two causes: the channel order and the scaling.
void dropPair(const Driver& ui, const Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy", fixtures / "bgr-unit.npy"});
}

void verifySideBySide(const Driver& ui, Fixtures& fixtures) {
    TI_VERIFY_CONTAINS(ui.text(), "A, reference: one.npy");
    TI_VERIFY_CONTAINS(ui.text(), "B, suspect: bgr-unit.npy");
    QCOMPARE(ui.colour("canvasA"), fixtures.text("photo_colour"));
    QCOMPARE(ui.colour("canvasB"), fixtures.text("swapped_colour"));
}

void compareFile(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.runCommand("Compare with a file on disk");
    ui.choosePath(fixtures / "bgr-unit.npy");
    TI_VERIFY_CONTAINS(ui.text("chain"), "Channels reversed");
    verifySideBySide(ui, fixtures);
}

void compareOpen(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy", fixtures / "two.npy", fixtures / "bgr-unit.npy"});
    ui.press("A");
    QCOMPARE(Driver::menuEntries(), QStringList({"Against two.npy", "Against bgr-unit.npy", "Against a file"}));
    ui.chooseInMenu("bgr-unit.npy");
    verifySideBySide(ui, fixtures);
}

void swapSides(const Driver& ui, Fixtures& fixtures) {
    dropPair(ui, fixtures);
    ui.press("S");
    TI_VERIFY_CONTAINS(ui.text(), "A, reference: bgr-unit.npy");
    TI_VERIFY_CONTAINS(ui.text("chain"), "ImageNet's mean and std instead of");
    QCOMPARE(ui.colour("canvasA"), fixtures.text("swapped_colour"));
    QCOMPARE(ui.colour("canvasB"), fixtures.text("photo_colour"));

    // Where A is the crop, it is outlined on B.
    ui.drop({fixtures / "source.png", fixtures / "cropped.npy"});
    ui.press("S");
    const QRect crop = ui.areaOf(qRgb(255, 255, 255), "canvasB");
    QCOMPARE_LE((crop.topLeft() - ui.pointOf({32, 16}, "canvasB")).manhattanLength(), 8);
    QCOMPARE_LE((crop.bottomRight() - ui.pointOf({95, 79}, "canvasB")).manhattanLength(), 8);
}

void endComparison(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy", fixtures / "two.npy"});
    QCOMPARE(ui.openFiles(), QStringList({"A: one.npy", "B: two.npy"}));
    ui.runCommand("End comparison");
    QCOMPARE(ui.openFiles(), QStringList({"one.npy", "two.npy"}));
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {1}));
}

void sideBySide(const Driver& ui, Fixtures& fixtures) {
    dropPair(ui, fixtures);
    ui.press("2");
    QCOMPARE(ui.colour("canvasB"), fixtures.text("photo_colour"));
    ui.press("1");
    verifySideBySide(ui, fixtures);
}

void wipe(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy", fixtures / "two.npy"});
    ui.press("2");
    QCOMPARE(ui.colourAt({61, 60}, "canvasB"), fixtures.text("photo_colour", {0, 61, 60}));
    QCOMPARE(ui.colourAt({66, 60}, "canvasB"), fixtures.text("photo_colour", {1, 66, 60}));
    QTest::keyClick(ui.find("wipe"), Qt::Key_End);
    ui.settle();
    QCOMPARE(ui.colourAt({66, 60}, "canvasB"), fixtures.text("photo_colour", {0, 66, 60}));
}

void flicker(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy", fixtures / "two.npy"});
    ui.press("3");
    for (const int photo : {0, 1, 0}) {
        const QString expected = fixtures.text("photo_colour", {photo, 90, 60}); // A wipe would show only B here.
        QVERIFY(QTest::qWaitFor([&] { return ui.colourAt({90, 60}, "canvasB") == expected; }, kPatienceMs));
    }
}

void difference(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "pixels.npy", fixtures / "patched.npy"});
    ui.press("4");
    const QColor raised = parseColour(ui.colourAt({40, 60}, "canvasB"));
    const QColor lowered = parseColour(ui.colourAt({50, 60}, "canvasB"));
    const QColor unchanged = parseColour(ui.colourAt({90, 60}, "canvasB"));
    QCOMPARE_GT(raised.red(), 2 * raised.blue());
    QCOMPARE_GT(lowered.blue(), 2 * lowered.red());
    QCOMPARE_GT(unchanged.lightness(), 240);
    TI_VERIFY_CONTAINS(ui.text("pairCaption"), "here is 40.");
}

void undoNext(const Driver& ui, Fixtures& fixtures) {
    dropPair(ui, fixtures);
    TI_VERIFY_CONTAINS(ui.text("pairCaption"), "Nothing undone");
    ui.press("U");
    TI_VERIFY_CONTAINS(ui.text("pairCaption"), "1 cause undone");
    QCOMPARE(ui.colour("canvasB"), fixtures.text("photo_colour"));
    ui.press("4");
    QCOMPARE_LT(parseColour(ui.colour("canvasB")).lightness(), 240); // The scaling still differs.
    ui.press("U");
    TI_VERIFY_CONTAINS(ui.text("pairCaption"), "2 causes undone");
    QCOMPARE_GT(parseColour(ui.colour("canvasB")).lightness(), 240);
}

void undoAll(const Driver& ui, Fixtures& fixtures) {
    dropPair(ui, fixtures);
    ui.press("Shift+U");
    TI_VERIFY_CONTAINS(ui.text("pairCaption"), "2 causes undone");
    QCOMPARE(ui.colour("canvasB"), fixtures.text("photo_colour"));
    ui.press("Shift+U");
    TI_VERIFY_CONTAINS(ui.text("pairCaption"), "Nothing undone");
    QCOMPARE(ui.colour("canvasB"), fixtures.text("swapped_colour"));
}

void copyWholeFix(const Driver& ui, Fixtures& fixtures) {
    dropPair(ui, fixtures);
    ui.press("Ctrl+Shift+U");
    const QString code = copied();
    QCOMPARE(code, ui.text("code"));
    QCOMPARE_LT(fixtures.call("error_after_fix", {code, "bgr-unit.npy"}).toDouble(), 1e-5);
}

void nextDiffering(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "training.npz", fixtures / "serving.npz"});
    QCOMPARE(ui.markedRows("entries"),
             QStringList({"decoded: good identical", "swapped: suspect first to diverge: explained",
                          "other: fault different"}));
    QCOMPARE(ui.colour("canvasB"), fixtures.text("swapped_colour"));
    ui.press("D");
    QCOMPARE(ui.colour("canvasB"), fixtures.text("photo_colour", {2}));
    ui.press("D");
    QCOMPARE(ui.colour("canvasB"), fixtures.text("swapped_colour"));
}

/// In patched.npy, this element is off by a twentieth of the largest difference.
constexpr QPoint kFaintChange(60, 60);

void moreGain(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "pixels.npy", fixtures / "patched.npy"});
    ui.press("4");
    QCOMPARE_GT(parseColour(ui.colourAt(kFaintChange, "canvasB")).lightness(), 220);
    for (int press = 0; press < 3; ++press)
        ui.press("]");
    QCOMPARE(ui.text("gain"), "Gain ×64");
    QCOMPARE(ui.colourAt(kFaintChange, "canvasB"), ui.colour("canvasB"));
}

void lessGain(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "pixels.npy", fixtures / "patched.npy"});
    ui.press("4");
    const QString plain = ui.colourAt(kFaintChange, "canvasB");
    ui.press("]");
    QCOMPARE_NE(ui.colourAt(kFaintChange, "canvasB"), plain);
    ui.press("[");
    QCOMPARE(ui.colourAt(kFaintChange, "canvasB"), plain);
}

void copyPipeline(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "source.png", fixtures / "cropped.npy"});
    QCOMPARE(ui.markOf("outcome"), "good");
    const QRect crop = ui.areaOf(qRgb(255, 255, 255), "canvasA");
    QCOMPARE_LE((crop.topLeft() - ui.pointOf({32, 16}, "canvasA")).manhattanLength(), 8);
    QCOMPARE_LE((crop.bottomRight() - ui.pointOf({95, 79}, "canvasA")).manhattanLength(), 8);
    ui.runCommand("Copy the recovered pipeline");
    TI_VERIFY_CONTAINS(copied(), "CenterCrop(64)");
}

} // namespace

Scenarios compareScenarios() {
    using enum ui::Command;
    return {
        {CompareFile, compareFile},   {CompareOpen, compareOpen},
        {SwapSides, swapSides},       {EndComparison, endComparison},
        {SideBySide, sideBySide},     {Wipe, wipe},
        {Flicker, flicker},           {Difference, difference},
        {UndoNext, undoNext},         {UndoAll, undoAll},
        {CopyWholeFix, copyWholeFix}, {NextDiffering, nextDiffering},
        {MoreGain, moreGain},         {LessGain, lessGain},
        {CopyPipeline, copyPipeline},
    };
}

} // namespace ti::test
