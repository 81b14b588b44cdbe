#include "tests/ui/commands/scenarios.hpp"

#include <QLineEdit>
#include <QTableView>

namespace ti::test {
namespace {

/// The tensor meets half.json but for its dtype.
void dropWithContract(const Driver& ui, const Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy", fixtures / "half.json"});
}

QString field(const Driver& ui, const char* name) {
    return ui.find<QLineEdit>(name)->text();
}

void openContract(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+Shift+T");
    ui.choosePath(fixtures / "half.json");
    QCOMPARE(ui.text("contractStatus"), "Fails half.json");
    TI_VERIFY_CONTAINS(ui.text("input dtype"), "[expected float16 got float32]");
    TI_VERIFY_CONTAINS(ui.text("input shape"), "Pass");
}

void preset(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+P");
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
    QCOMPARE(field(ui, "shape"), "(1, 3, 96, 128)");
    QCOMPARE(field(ui, "dtype"), "float32");
    QCOMPARE(field(ui, "recipe"), "imagenet");
    ui.press("Return");
    TI_VERIFY_CONTAINS(ui.text("contractStatus"), "Meets");
    ui.press("PgUp");
    TI_VERIFY_CONTAINS(ui.text("input shape"), "Fail");
}

void learnFromAll(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+Shift+N");
    QCOMPARE(field(ui, "shape"), "(1..4, 3, 96, 128)");
    ui.press("Return");
    TI_VERIFY_CONTAINS(ui.text("contractStatus"), "Meets");
    ui.press("PgUp");
    QCOMPARE(ui.title(), "batch.npy - Tensor Inspector");
    TI_VERIFY_CONTAINS(ui.text("contractStatus"), "Meets");
}

void editContract(const Driver& ui, Fixtures& fixtures) {
    dropWithContract(ui, fixtures);
    ui.press("Ctrl+T");
    QCOMPARE(field(ui, "dtype"), "float16");
    ui.click(ui.find("dtype"));
    ui.enter("float33");
    TI_VERIFY_CONTAINS(ui.text("formStatus"), "Not applied");
    ui.enter("float32");
    TI_VERIFY_CONTAINS(ui.text("contractStatus"), "Meets");
}

void saveContract(const Driver& ui, Fixtures& fixtures) {
    dropWithContract(ui, fixtures);
    ui.press("Ctrl+Shift+S");
    ui.choosePath(fixtures / "out/saved.json");
    QCOMPARE(ui.text("contractStatus"), "Fails saved.json");
    QVERIFY(fixtures.call("is_half_contract", {"out/saved.json"}).toBool());
}

void removeContract(const Driver& ui, Fixtures& fixtures) {
    dropWithContract(ui, fixtures);
    TI_VERIFY_CONTAINS(ui.text(), "[expected float16");
    ui.press("Ctrl+Shift+X");
    TI_VERIFY_LACKS(ui.text(), "[expected float16");
    TI_VERIFY_CONTAINS(ui.text("verdict"), "No fault found");
}

void showMasks(const Driver& ui, Fixtures& fixtures) {
    constexpr QPoint kInPadding(110, 60);
    ui.drop({fixtures / "masked.npz", fixtures / "mask.json"});
    const QColor orange = parseColour(ui.colourAt(kInPadding));
    QCOMPARE_GT(orange.red(), orange.green());
    QCOMPARE_GT(orange.green(), orange.blue());
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    ui.press("Shift+M");
    QCOMPARE(ui.colourAt(kInPadding), "100 100 100");
    TI_VERIFY_LACKS(ui.text("caption"), "mask");
}

void audit(const Driver& ui, Fixtures& fixtures) {
    ui.press("Ctrl+Shift+A");
    ui.choosePath(fixtures / "folder");
    const auto* table = ui.find<QTableView>("audit");
    const QAbstractItemModel* cells = table->model();
    QStringList rows;
    for (int row = 0; row < cells->rowCount(); ++row)
        rows << cells->index(row, 0).data().toString() + " " + cells->index(row, 1).data().toString();
    QCOMPARE(rows, QStringList({"rejected cut.npy", "fail nan.npy", "pass good.npy"}));
    ui.click(table->viewport(), table->visualRect(cells->index(2, 1)).center());
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
    ui.press("Esc");
    TI_VERIFY_CONTAINS(ui.text(), "Audit of");
}

} // namespace

Scenarios contractScenarios() {
    using enum ui::Command;
    return {
        {OpenContract, openContract},
        {Preset, preset},
        {LearnContract, learnContract},
        {LearnFromAll, learnFromAll},
        {EditContract, editContract},
        {SaveContract, saveContract},
        {RemoveContract, removeContract},
        {ShowMasks, showMasks},
        {Audit, audit},
    };
}

} // namespace ti::test
