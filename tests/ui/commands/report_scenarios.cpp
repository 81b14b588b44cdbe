#include "tests/ui/commands/scenarios.hpp"
#include "ui/widgets/controls/button.hpp"

namespace ti::test {
namespace {

void nextFinding(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "faulty.npy"});
    TI_VERIFY_CONTAINS(ui.text("verdict"), "Faults in 2 of 4 items");
    ui.press("N");
    QCOMPARE(ui.currentTile("filmstrip"), 3);
    QCOMPARE(ui.colourAt({70, 50}), "255 0 255");
    QVERIFY(ui.outlines({70, 50}));
    ui.press("N");
    QCOMPARE(ui.currentTile("filmstrip"), 2);
    QCOMPARE(ui.zoom(), 1.0);
    TI_VERIFY_CONTAINS(ui.text("verdict"), "Item 2 was divided");
    TI_VERIFY_CONTAINS(ui.text("code"), "x * 255");
}

void ignoreFinding(const Driver& ui, Fixtures& fixtures) {
    for (const char* file : {"twice.npy", "twice.trace"}) {
        ui.drop({fixtures / file});
        QCOMPARE(ui.markOf("outcome"), "fault");
        ui.runCommand("Ignore this finding");
        QCOMPARE(ui.markOf("outcome"), "good");
        TI_VERIFY_CONTAINS(ui.text(), "Ignored: ");
        ui.runCommand("Ignore this finding");
        TI_VERIFY_CONTAINS(ui.text(), "no finding to ignore");
    }
    ui.drop({fixtures / "twice.npz"});
    QCOMPARE(ui.find<ui::Button>("recipeChip")->tone(), ui::Tone::Fault);
    QCOMPARE(ui.markedRows("files").filter("images: fault").size(), 1);
    ui.runCommand("Ignore this finding");
    QCOMPARE(ui.find<ui::Button>("recipeChip")->tone(), ui::Tone::Neutral);
    QCOMPARE(ui.markedRows("files").filter("images: good").size(), 1);
}

void stopIgnoring(const Driver& ui, Fixtures& fixtures) {
    for (const char* file : {"twice.npy", "twice.trace"}) {
        ui.drop({fixtures / file});
        ui.runCommand("Ignore this finding");
        ui.runCommand("Stop ignoring findings");
        QCOMPARE(ui.markOf("outcome"), "fault");
        TI_VERIFY_LACKS(ui.text(), "Ignored: ");
    }
}

void copyFix(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "twice.npy"});
    ui.press("Ctrl+Shift+C");
    QCOMPARE(copied(), ui.text("code"));
    QCOMPARE_LT(fixtures.call("error_after_fix", {copied()}).toDouble(), 1e-5);

    ui.drop({fixtures / "one.npy", fixtures / "bgr.npy"});
    ui.press("Ctrl+Shift+C");
    QCOMPARE(copied(), ui.text("code"));
    TI_VERIFY_CONTAINS(copied(), "::-1");
}

void copyReport(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+Shift+R");
    QVERIFY2(copied().startsWith("[inspector]\n"), qPrintable(copied()));
    TI_VERIFY_CONTAINS(copied(), "(1, 3, 96, 128)");
    TI_VERIFY_CONTAINS(copied(), fixtures.text("min_and_max_text"));

    ui.drop({fixtures / "bgr.npy"}, "compareTarget");
    ui.press("Ctrl+Shift+R");
    TI_VERIFY_CONTAINS(copied(), "channels reversed");
}

void nextDialect(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    for (const auto& [language, fragment] : {std::pair{"PyTorch", "torch."}, std::pair{"JAX", "jnp."},
                                             std::pair{"OpenCV C++", "CV_Assert"}, std::pair{"NumPy", " np."}}) {
        ui.press("K");
        QCOMPARE(ui.text("dialect"), language);
        TI_VERIFY_CONTAINS(ui.text("code"), fragment);
    }
}

void nextTarget(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "pixels.npy"});
    ui.press("I");
    for (const QString target : {"display", "training", "inference"}) {
        ui.press("T");
        TI_VERIFY_CONTAINS(ui.text("block"), "target:    " + target);
        TI_VERIFY_CONTAINS(ui.text("evidence"), target + ": chosen");
        QCOMPARE(ui.text("action").contains("Standardize"), target == "training");
    }
    ui.press("T");
    TI_VERIFY_LACKS(ui.text("evidence"), "chosen");
}

void expectations(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+L");
    ui.enter("layout=NHWC dtype=float16 rank=4");
    TI_VERIFY_CONTAINS(ui.text(), "[expected NHWC got NCHW]");
    TI_VERIFY_CONTAINS(ui.text(), "[expected float16 got float32]");
    TI_VERIFY_LACKS(ui.text(), "[expected 4");
    ui.press("Ctrl+L");
    ui.enter("flavour=sweet");
    TI_VERIFY_CONTAINS(ui.text("rejection"), "flavour");
}

void evidence(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    TI_VERIFY_LACKS(ui.text(), "ImageNet match confidence");
    ui.press("I");
    TI_VERIFY_CONTAINS(ui.text("evidence"), "ImageNet match confidence");

    ui.drop({fixtures / "pixels.npy", fixtures / "patched.npy"});
    ui.press("I");
    TI_VERIFY_CONTAINS(ui.text("metrics"), "max error\n40");
    ui.click(ui.find("atol"));
    ui.enter("41");
    QCOMPARE(ui.markOf("outcome"), "good");
}

void showReport(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "faulty.npy"});
    ui.press("I");
    QVERIFY(ui.find("block")->visibleRegion().isEmpty());
    ui.press("P");
    QCOMPARE(ui.find("block")->visibleRegion().boundingRect(), ui.find("block")->rect());
}

} // namespace

Scenarios reportScenarios() {
    using enum ui::Command;
    return {
        {NextFinding, nextFinding},   {CopyFix, copyFix},       {CopyReport, copyReport},
        {NextDialect, nextDialect},   {NextTarget, nextTarget}, {Expectations, expectations},
        {Evidence, evidence},         {ShowReport, showReport}, {IgnoreFinding, ignoreFinding},
        {StopIgnoring, stopIgnoring},
    };
}

} // namespace ti::test
