#include "tests/ui/commands/scenarios.hpp"

// The scripts are those of trace_inputs.py.
namespace ti::test {
namespace {

void nextStep(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.trace"});
    TI_VERIFY_CONTAINS(ui.text("markedLine"), "11\nx = x / np.float32(255)");
    ui.press("Right");
    TI_VERIFY_CONTAINS(ui.text("markedLine"), "12\nx = (x - MEAN) / STD");
    QCOMPARE(ui.currentTile("steps"), 4);
}

void previousStep(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.trace"});
    ui.press("Left");
    ui.press("Left");
    TI_VERIFY_CONTAINS(ui.text("markedLine"), "COLOR_BGR2RGB");
    QCOMPARE(ui.colour("after"), fixtures.text("photo_colour"));
    QVERIFY(!ui.shows("fix"));
}

void nextProblem(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.trace"});
    ui.clickTile(0, "steps");
    TI_VERIFY_CONTAINS(ui.text("markedLine"), "cv2.imread");
    ui.press("N");
    QCOMPARE(ui.currentTile("steps"), 3);
    QCOMPARE(ui.markOf("outcome"), "fault");
}

void verifyPassAfter(const char* key, int photo, const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "passes.trace"});
    QCOMPARE(ui.colour("after"), fixtures.text("photo_colour", {0}));
    ui.press(key);
    QCOMPARE(ui.text("pass"), QString("Pass %1 of 3").arg(photo + 1));
    QCOMPARE(ui.colour("after"), fixtures.text("photo_colour", {photo}));
}

void nextPass(const Driver& ui, Fixtures& fixtures) {
    verifyPassAfter("]", 1, ui, fixtures);
}

void previousPass(const Driver& ui, Fixtures& fixtures) {
    verifyPassAfter("[", 2, ui, fixtures);
}

/// Opens on the line that divides by 255 a second time, and so makes the image black.
void stepBeforeAfter(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.trace"});
    ui.press("2");
    QVERIFY(!ui.shows("before"));
    ui.press("1");
    QCOMPARE(ui.colour("before"), fixtures.text("photo_colour"));
    QCOMPARE_LE(parseColour(ui.colour("after")).lightness(), 1);
}

void stepWipe(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.trace"});
    ui.press("2");
    QCOMPARE(ui.colourAt({61, 60}, "after"), fixtures.text("photo_colour", {0, 61, 60}));
    QCOMPARE_LE(parseColour(ui.colourAt({66, 60}, "after")).lightness(), 1);
}

void stepDifference(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "patched.trace"});
    ui.clickTile(2, "steps");
    ui.press("3");
    const QColor lowered = parseColour(ui.colourAt({40, 10}, "after"));
    QCOMPARE_GT(lowered.blue(), 2 * lowered.red());
    QCOMPARE_GT(parseColour(ui.colour("after")).lightness(), 240);
}

void openStep(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.trace"});
    ui.clickTile(0, "steps");
    ui.press("O");
    TI_VERIFY_CONTAINS(ui.text("block"), "uint8");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour")); // It is known to be BGR.
}

void showTrace(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.trace"});
    ui.drop({fixtures / "one.npy"});
    QVERIFY(!ui.shows("steps"));
    ui.press("Ctrl+R");
    QCOMPARE(ui.currentTile("steps"), 3);
}

void runAgain(const Driver& ui, Fixtures& fixtures) {
    const QByteArray saved = fixtures.read("twice.trace");
    fixtures.call("mend_script");
    ui.drop({fixtures / "twice.trace"});
    ui.press("F5");
    TI_VERIFY_CONTAINS(ui.text("question"), "-m tensor_inspector --memory 256 twice.py 0.png");
    ui.press("Return"); // Cancel is the default.
    QCOMPARE(ui.markOf("outcome"), "fault");
    ui.press("F5");
    ui.click(ui.find("run"));
    QCOMPARE(ui.markOf("outcome"), "good");
    QCOMPARE(ui.tileCaptions("steps").size(), 5);
    QCOMPARE(fixtures.read("twice.trace"), saved);
}

void saveTrace(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.trace"});
    ui.press("Ctrl+S");
    ui.choosePath(fixtures / "out/copy.trace");
    QCOMPARE(fixtures.read("out/copy.trace"), fixtures.read("twice.trace"));
}

} // namespace

Scenarios traceScenarios() {
    using enum ui::Command;
    return {
        {NextStep, nextStep},         {PreviousStep, previousStep},
        {NextProblem, nextProblem},   {NextPass, nextPass},
        {PreviousPass, previousPass}, {StepBeforeAfter, stepBeforeAfter},
        {StepWipe, stepWipe},         {StepDifference, stepDifference},
        {OpenStep, openStep},         {ShowTrace, showTrace},
        {RunAgain, runAgain},         {SaveTrace, saveTrace},
    };
}

} // namespace ti::test
