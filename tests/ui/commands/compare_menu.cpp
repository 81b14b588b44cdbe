#include "tests/ui/commands/scenarios.hpp"

#include <QClipboard>
#include <QGuiApplication>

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
    ui.press("Ctrl+K");
    ui.choosePath(fixtures / "bgr-unit.npy");
    TI_VERIFY_CONTAINS(ui.text("summary"), "channels reversed");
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
    TI_VERIFY_CONTAINS(ui.text("summary"), "imagenet recipe instead of unit");
    QCOMPARE(ui.colour("canvasA"), fixtures.text("swapped_colour"));
    QCOMPARE(ui.colour("canvasB"), fixtures.text("photo_colour"));
}

void endComparison(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy", fixtures / "two.npy"});
    QCOMPARE(ui.openFiles(), QStringList({"A: one.npy", "B: two.npy"}));
    ui.press("Ctrl+Shift+K");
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
    const QString code = QGuiApplication::clipboard()->text();
    QCOMPARE(code, ui.text("wholeFix"));
    QCOMPARE_LT(fixtures.call("error_after_fix", {code, "bgr-unit.npy"}).toDouble(), 1e-5);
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
        {CopyWholeFix, copyWholeFix},
    };
}

} // namespace ti::test
