#include "tests/ui/commands/scenarios.hpp"

namespace ti::test {
namespace {

void audit(const Driver& ui, Fixtures& fixtures) {
    ui.runCommand("Audit a dataset");
    ui.choosePath(fixtures / "garden");
    QCOMPARE(ui.text("auditSize"), "YOLO: 19 images, 39 objects");
    TI_VERIFY_CONTAINS(ui.text("verdict"), "The same images are in two splits");
    QCOMPARE(ui.tileCaptions("audit"), QStringList{"train/im01 and val/copy"});
    ui.press("Return");
    TI_VERIFY_CONTAINS(ui.text(), "B, suspect: copy.jpg");
}

void showAudit(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "garden/data.yaml"});
    ui.drop({fixtures / "batch.npy"});
    ui.runCommand("Back to the audit");
    ui.click(ui.find("splitFilter"));
    ui.chooseInMenu("train");
    QCOMPARE(ui.tileCaptions("audit"), QStringList());
}

void nextAuditFinding(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "garden"});
    ui.press("N");
    QCOMPARE(ui.tileCaptions("audit"), QStringList{"im04.jpg"});
    TI_VERIFY_CONTAINS(ui.text("auditCase"), "labels/train/im04.txt:3");
    ui.runCommand("Ignore this finding");
    TI_VERIFY_CONTAINS(ui.text("verdict").toLower(), "ignored in 1 of 19 images");
}

void copyFiles(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "garden"});
    ui.press("Ctrl+C");
    QCOMPARE(copied(), fixtures / "garden/images/val/copy.jpg");
    ui.clickRow("dog", "topics");
    ui.press("Ctrl+C");
    QCOMPARE(copied().count(".jpg"), 7);
    ui.press("Ctrl+Shift+E");
    ui.choosePath(fixtures / "out/audit.html");
    QVERIFY(fixtures.read("out/audit.html").contains("The same images are in two splits"));
}

void copyNormalization(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "garden"});
    ui.runCommand("Copy the mean and std");
    QCOMPARE(copied(), fixtures.text("garden_normalization"));
}

void auditAgain(const Driver& ui, Fixtures& fixtures) {
    QVERIFY(QDir(fixtures / "").mkpath("out/set"));
    fixtures.write("out/set/cut.npy", fixtures.read("folder/cut.npy"));
    ui.drop({fixtures / "out/set"});
    TI_VERIFY_CONTAINS(ui.text("verdict"), "Some files cannot be read");
    fixtures.write("out/set/cut.npy", fixtures.read("folder/good.npy"));
    ui.press("F5");
    TI_VERIFY_CONTAINS(ui.text("verdict"), "Nothing stands out");
    QCOMPARE(ui.colour("auditPreview"), fixtures.text("photo_colour"));
}

} // namespace

Scenarios auditScenarios() {
    using enum ui::Command;
    return {{Audit, audit},
            {ShowAudit, showAudit},
            {NextAuditFinding, nextAuditFinding},
            {CopyFiles, copyFiles},
            {CopyNormalization, copyNormalization},
            {AuditAgain, auditAgain}};
}

} // namespace ti::test
