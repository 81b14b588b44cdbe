#include "tests/ui/commands/scenarios.hpp"

#include <QComboBox>
#include <QSpinBox>

namespace ti::test {
namespace {

/// The tensor meets every rule of half.json except its dtype.
void dropWithContract(const Driver& ui, const Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy", fixtures / "half.json"});
}

QString choice(const Driver& ui, const char* name) {
    QWidget* control = ui.find(name);
    return qobject_cast<QComboBox*>(control->focusProxy() != nullptr ? control->focusProxy() : control)
        ->currentText()
        .section(':', 0, 0);
}

/// Returns the minimum and maximum size of each axis.
QString sizesInForm(const Driver& ui) {
    QStringList sizes;
    for (const QSpinBox* box : ui.find("shape")->findChildren<QSpinBox*>())
        sizes << box->text();
    return sizes.join(' ');
}

void openContract(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.runCommand("Open a contract or model config");
    ui.choosePath(fixtures / "half.json");
    QCOMPARE(ui.text("contractStatus"), "Fails half.json");
    TI_VERIFY_CONTAINS(ui.text("input dtype"), "[expected float16 got float32]");
    QCOMPARE(ui.markOf("input shape"), "good");
}

void preset(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.runCommand("Use a preset contract");
    for (const char* name : {"torchvision-imagenet", "clip", "yolo"})
        QVERIFY2(Driver::menuEntries().contains(name), name);
    ui.chooseInMenu("clip");
    QCOMPARE(ui.text("contractStatus"), "Fails clip");
    TI_VERIFY_CONTAINS(ui.text("pixel_values shape"), "224");
    TI_VERIFY_CONTAINS(ui.text("pixel_values recipe"), "[expected clip got imagenet]");
}

void learnContract(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+N");
    QCOMPARE(sizesInForm(ui), "1 1 3 3 96 96 128 128");
    QCOMPARE(choice(ui, "dtype"), "float32");
    QCOMPARE(choice(ui, "recipe"), "imagenet");
    ui.press("Return");
    TI_VERIFY_CONTAINS(ui.text("contractStatus"), "Meets");
    ui.press("PgUp");
    QCOMPARE(ui.markOf("input shape"), "fault");
}

void learnFromAll(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    ui.drop({fixtures / "one.npy"});
    ui.runCommand("Create a contract from all open files");
    QCOMPARE(sizesInForm(ui), "1 4 3 3 96 96 128 128");
    ui.press("Return");
    TI_VERIFY_CONTAINS(ui.text("contractStatus"), "Meets");
    ui.press("PgUp");
    QCOMPARE(ui.title(), "batch.npy - Tensor Inspector");
    TI_VERIFY_CONTAINS(ui.text("contractStatus"), "Meets");
}

void editContract(const Driver& ui, Fixtures& fixtures) {
    dropWithContract(ui, fixtures);
    ui.press("Ctrl+T");
    QCOMPARE(choice(ui, "dtype"), "float16");
    QCOMPARE(ui.text("dtype result"), "Fails: got float32");
    QTest::keyClicks(ui.find("dtype"), "float32");
    ui.settle();
    QCOMPARE(ui.text("dtype result"), "Passes");
    QCOMPARE(ui.text("formStatus"), "one.npy meets this contract.");

    ui.click(ui.find("shape")->findChild<QSpinBox*>()); // The minimum batch size, which will exceed the maximum.
    ui.type("5");
    QCOMPARE(ui.text("formStatus"), "one.npy fails 1 rule.");
    ui.enter("1");
    TI_VERIFY_CONTAINS(ui.text("contractStatus"), "Meets");
}

void saveContract(const Driver& ui, Fixtures& fixtures) {
    dropWithContract(ui, fixtures);
    ui.runCommand("Save the contract as");
    ui.choosePath(fixtures / "out/saved.json");
    QCOMPARE(ui.text("contractStatus"), "Fails saved.json");
    QVERIFY(fixtures.call("is_half_contract", {"out/saved.json"}).toBool());
}

void removeContract(const Driver& ui, Fixtures& fixtures) {
    dropWithContract(ui, fixtures);
    TI_VERIFY_CONTAINS(ui.text(), "[expected float16");
    ui.runCommand("Stop using the contract");
    TI_VERIFY_LACKS(ui.text(), "[expected float16");
    QCOMPARE(ui.markOf("outcome"), "good");
}

void showMasks(const Driver& ui, Fixtures& fixtures) {
    constexpr QPoint kInPadding(110, 60);
    ui.drop({fixtures / "masked.npz", fixtures / "mask.json"});
    const QColor orange = parseColour(ui.colourAt(kInPadding));
    QCOMPARE_GT(orange.red(), orange.green());
    QCOMPARE_GT(orange.green(), orange.blue());
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    ui.runCommand("Tint the padding that a mask marks");
    QCOMPARE(ui.colourAt(kInPadding), "100 100 100");
    TI_VERIFY_LACKS(ui.text("caption"), "mask");
}

} // namespace

Scenarios contractScenarios() {
    using enum ui::Command;
    return {
        {OpenContract, openContract},     {Preset, preset},
        {LearnContract, learnContract},   {LearnFromAll, learnFromAll},
        {EditContract, editContract},     {SaveContract, saveContract},
        {RemoveContract, removeContract}, {ShowMasks, showMasks},
    };
}

} // namespace ti::test
