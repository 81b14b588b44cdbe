#include "tests/ui/commands/scenarios.hpp"

#include <QApplication>
#include <QClipboard>
#include <QTreeWidget>

namespace ti::test {
namespace {

void dropThree(const Driver& ui, const Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy", fixtures / "two.npy", fixtures / "three.npy"});
}

void open(const Driver& ui, Fixtures& fixtures) {
    ui.press("Ctrl+O");
    ui.choosePath(fixtures / "two.npy");
    QCOMPARE(ui.title(), "two.npy - Tensor Inspector");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {1}));
}

void openDump(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "headerless.npy"});
    TI_VERIFY_CONTAINS(ui.text("rejection"), "headerless.npy");
    ui.runCommand("Open as raw dump");
    ui.choosePath(fixtures / "headerless.npy");
    TI_VERIFY_CONTAINS(ui.text("notice"), "uint8 (96, 128, 3)");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour"));
}

void paste(const Driver& ui, Fixtures& fixtures) {
    ui.press("Ctrl+V");
    TI_VERIFY_CONTAINS(ui.text("rejection"), "clipboard");
    QApplication::clipboard()->setText("'" + fixtures / "two.npy" + "'\n"); // As copied from a shell.
    ui.press("Ctrl+V");
    QCOMPARE(ui.openFiles(), QStringList{"two.npy"});
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {1}));
}

void samples(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    TI_VERIFY_LACKS(ui.text(), "try a sample");
    ui.runCommand("Sample gallery");
    TI_VERIFY_CONTAINS(ui.text(), "try a sample");
    ui.clickTile("Healthy", "samples");
    QCOMPARE(ui.openFiles(), QStringList({"one.npy", "healthy.npz"}));
}

void reload(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "rewritten.npy"});
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {0}));
    fixtures.call("rewrite_unnoticed");
    ui.press("F5");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {1}));
}

void savePng(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    ui.press("Right");
    ui.press("Return");
    ui.press("Ctrl+S");
    ui.choosePath(fixtures / "out/image"); // The dialog adds the suffix.
    QVERIFY(QFile::exists(fixtures / "out/image.png"));
    QVERIFY(fixtures.call("is_photo", {"out/image.png", 1}).toBool());
}

void exportNpy(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "entries.npz"});
    ui.runCommand("Export tensor as .npy");
    ui.choosePath(fixtures / "out/tensor.npy");
    QVERIFY(QFile::exists(fixtures / "out/tensor.npy"));
    QVERIFY(fixtures.call("is_batch", {"out/tensor.npy"}).toBool());
}

void exportHtml(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "batch.npy"});
    ui.press("Right");
    ui.press("Ctrl+Shift+E");
    ui.choosePath(fixtures / "out/page.html");
    QVERIFY(QFile::exists(fixtures / "out/page.html"));
    QVERIFY(fixtures.call("page_shows_photo", {"out/page.html", 1}).toBool());
    QVERIFY(fixtures.read("out/page.html").contains("(4, 3, 96, 128)"));

    ui.drop({fixtures / "one.npy", fixtures / "bgr.npy"});
    ui.press("Ctrl+Shift+E");
    ui.choosePath(fixtures / "out/pair.html");
    QVERIFY(QFile::exists(fixtures / "out/pair.html"));
    QVERIFY(fixtures.read("out/pair.html").contains("one.npy against bgr.npy"));
    QVERIFY(fixtures.read("out/pair.html").contains("Channels reversed"));
}

void nextFile(const Driver& ui, Fixtures& fixtures) {
    dropThree(ui, fixtures);
    for (const int photo : {1, 2, 0}) {
        ui.press("PgDown");
        QCOMPARE(ui.colour(), fixtures.text("photo_colour", {photo}));
    }
}

void previousFile(const Driver& ui, Fixtures& fixtures) {
    dropThree(ui, fixtures);
    for (const int photo : {2, 1, 0}) {
        ui.press("PgUp");
        QCOMPARE(ui.colour(), fixtures.text("photo_colour", {photo}));
    }
}

void findEntry(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "entries.npz"});
    ui.drop({fixtures / "one.npy"});
    ui.press("Ctrl+F");
    ui.type("SMA");
    QStringList listed;
    for (QTreeWidgetItemIterator row(ui.find<QTreeWidget>("files"), QTreeWidgetItemIterator::NotHidden); *row; ++row)
        listed << (*row)->text(0);
    QCOMPARE(listed, QStringList({"entries.npz", "small"}));
    ui.press("Return");
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {2}));
}

void close(const Driver& ui, Fixtures& fixtures) {
    dropThree(ui, fixtures);
    ui.press("PgDown");
    ui.press("Ctrl+W");
    QCOMPARE(ui.openFiles(), QStringList({"one.npy", "three.npy"}));
    QCOMPARE(ui.title(), "one.npy - Tensor Inspector"); // The one that was in front before.
    QCOMPARE(ui.colour(), fixtures.text("photo_colour", {0}));
}

void closeAll(const Driver& ui, Fixtures& fixtures) {
    dropThree(ui, fixtures);
    ui.runCommand("Close all");
    QCOMPARE(ui.openFiles(), QStringList());
    QCOMPARE(ui.title(), "Tensor Inspector");
    TI_VERIFY_CONTAINS(ui.text(), "Drop a tensor");
}

void cancel(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "folder/cut.npy"});
    TI_VERIFY_CONTAINS(ui.text(), "Rejected");
    ui.press("Esc");
    TI_VERIFY_LACKS(ui.text(), "Rejected");

    ui.startDrop({fixtures / "large.npy"});
    Driver::waitUntil([&] { return ui.shows("layoutChip"); });
    TI_VERIFY_CONTAINS(ui.text("verdict"), "Scanning");
    ui.press("Esc");
    TI_VERIFY_CONTAINS(ui.text("verdict"), "cancelled");
    ui.press("F5");
    TI_VERIFY_CONTAINS(ui.text("block"), "(160, 3, 96, 128)");
}

void quit(const Driver& ui, Fixtures& fixtures) {
    ui.drop({fixtures / "one.npy"});
    QVERIFY(ui.window().isVisible());
    ui.press("Ctrl+Q");
    QVERIFY(!ui.window().isVisible());
}

} // namespace

Scenarios fileScenarios() {
    using enum ui::Command;
    return {
        {Open, open},           {OpenDump, openDump},
        {Paste, paste},         {Samples, samples},
        {Reload, reload},       {SavePng, savePng},
        {ExportNpy, exportNpy}, {ExportHtml, exportHtml},
        {NextFile, nextFile},   {PreviousFile, previousFile},
        {FindEntry, findEntry}, {Close, close},
        {CloseAll, closeAll},   {Cancel, cancel},
        {Quit, quit},
    };
}

} // namespace ti::test
