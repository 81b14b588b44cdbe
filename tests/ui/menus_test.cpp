#include "tests/ui/support/driver.hpp"
#include "tests/ui/support/layout_flaws.hpp"

#include <QMenuBar>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTreeWidget>

using namespace ti;
using namespace ti::test;

namespace {

/// Returns the commands that a menu shows, including those of its submenus.
QStringList commandsIn(const QMenu& menu) {
    QStringList names;
    for (const QAction* entry : menu.actions()) {
        if (!entry->isVisible() || entry->isSeparator())
            continue;
        names << (entry->menu() != nullptr ? commandsIn(*entry->menu()) : QStringList{entry->iconText()});
    }
    return names;
}

} // namespace

/// What the menus, the palette and F1 offer on each page, and the keys that the manual promises.
class MenusTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    /// The files are dropped together, except that " then " starts another drop.
    void drop(const Driver& ui, const QString& files) const {
        for (const QString& group : files.split(" then ", Qt::SkipEmptyParts)) {
            QStringList paths;
            for (const QString& name : group.split(' '))
                paths << m_fixtures / name;
            ui.drop(paths);
        }
    }

    static void addPages() {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("offered");
        QTest::addColumn<QString>("hidden");
        const auto add = [](const char* page, const QString& files, const QString& offered, const QString& hidden) {
            QTest::newRow(page) << files << offered << hidden;
        };
        add("welcome", "", "Audit a dataset", "Zoom in");
        add("tensor", "one.npy", "As stored", "Flicker");
        add("comparison", "one.npy bgr.npy", "Flicker", "As stored");
        add("trace", "one.npy then passes.trace", "Next pass", "Next layout");
        add("model", "weights.safetensors", "Browse the model's weights", "Show what the model expects");
        add("audit", "one.npy then folder", "Copy the fix", "Export tensor as .npy");
        add("the most commands", "twice.trace then detection.npz half.json weights.safetensors", "Next box format",
            "Next step");
    }

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    static void theMenusAndThePaletteOfferWhatThePageCanDo_data() { addPages(); }
    void theMenusAndThePaletteOfferWhatThePageCanDo() {
        constexpr int kMostEntries = 20;
        QFETCH(QString, files);
        QFETCH(QString, offered);
        QFETCH(QString, hidden);
        const Driver ui;
        drop(ui, files);
        QStringList titles;
        QStringList inMenus;
        for (const char* key : {"Alt+F", "Alt+E", "Alt+V", "Alt+G", "Alt+T", "Alt+H"}) {
            ui.press(key);
            QCOMPARE_GT(Driver::menuEntries().size(), 0);
            QCOMPARE_LE(Driver::menuEntries().size(), kMostEntries);
            const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            titles << menu->menuAction()->iconText();
            inMenus << commandsIn(*menu);
            ui.press("Esc"); // The first press closes the menu, and the second leaves the menu bar.
            ui.press("Esc");
        }
        QCOMPARE(titles, QStringList({"File", "Edit", "View", "Go", "Tools", "Help"}));
        QCOMPARE(ui.window().findChild<QMenuBar*>()->actions().size(), titles.size());
        QVERIFY(inMenus.contains(offered));
        QVERIFY(!inMenus.contains(hidden));

        ui.press("Ctrl+K");
        QStringList inPalette{"Find a command"};
        for (QTreeWidgetItemIterator row(ui.find("palette")->findChild<QTreeWidget*>()); *row != nullptr; ++row)
            inPalette << (*row)->text(1);
        inPalette.sort();
        inMenus.sort();
        QCOMPARE(inPalette, inMenus);
    }

    static void theListOfKeysFitsOnOneScreen_data() { addPages(); }
    void theListOfKeysFitsOnOneScreen() {
        // A screen of 1280x720 also has to hold a title bar and a panel.
        constexpr QSize kRoom(1280, 640);
        QFETCH(QString, files);
        const Driver ui;
        drop(ui, files);
        ui.press("F1");
        const QWidget* keys = ui.find("keys");
        QCOMPARE(keys->size().boundedTo(kRoom), keys->size());
        QCOMPARE(keys->findChild<QScrollArea*>()->verticalScrollBar()->maximum(), 0);
        QCOMPARE(layoutFlawsOf(*keys).join('\n'), "");
    }

    /// Users have learnt these from the manual, so they must keep their meaning in every later release.
    static void aDocumentedKeyRunsItsCommand_data() {
        using enum ui::Command;
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("key");
        QTest::addColumn<ui::Command>("command");
        const auto add = [](const char* files, std::initializer_list<std::pair<const char*, ui::Command>> keys) {
            for (const auto& [key, command] : keys)
                QTest::addRow("%s on %s", key, files) << QString(files) << QString(key) << command;
        };
        add("one.npy", {{"Ctrl+K", Palette},      {"F1", Keys},
                        {"Esc", Cancel},          {"Ctrl+B", ShowFiles},
                        {"N", NextFinding},       {"I", Evidence},
                        {"P", ShowReport},        {"Ctrl+Shift+C", CopyFix},
                        {"K", NextDialect},       {"Ctrl+L", Expectations},
                        {"T", NextTarget},        {"1", Corrected},
                        {"2", AsStored},          {"3", Stretched},
                        {"4", ModelsView},        {"F", BeforeAfter},
                        {"C", NextChannel},       {"M", NextColourMap},
                        {"V", Overlay},           {"O", MarkRange},
                        {"Shift+T", Table},       {"Shift+L", ShowLayouts},
                        {"L", NextLayout},        {"X", OtherMemoryOrder},
                        {"Shift+B", ShowOrders},  {"B", SwapChannels},
                        {"Shift+R", ShowRecipes}, {"R", ResetReading},
                        {"5", RangePercentile},   {"6", RangeSymmetric},
                        {"7", RangeIgnoringZero}, {"8", RangeAutomatic},
                        {"Y", LogCounts},         {"Ctrl+Shift+D", Dark},
                        {"J", ChooseKind},        {"Ctrl+N", LearnContract},
                        {"Ctrl+M", OpenModel},    {"Ctrl+Shift+L", OpenClassNames}});
        add("entries.npz", {{"Ctrl+F", FindEntry}});
        add("turned.png", {{"E", ApplyExif}});
        add("batch.npy", {{"G", Grid}, {"Shift+G", NextSort}, {"+", ZoomIn}, {"-", ZoomOut}, {"H", HistogramOfItem}});
        add("dump.bin", {{"Ctrl+D", AdjustDump}});
        add("one.npy half.json", {{"Ctrl+T", EditContract}});
        add("clip.npy", {{"Space", Play}});
        add("volume.npy", {{"Shift+W", NextCtWindow}});
        add("bands.npy", {{"Shift+C", ChooseBands}});
        add("detection.npz", {{"Shift+V", ShowTargets}, {"W", NextBoxFormat}});
        add("segmentation.npz", {{".", MoreOpacity}, {",", LessOpacity}});
        add("unit.npy weights.safetensors", {{"Ctrl+Shift+M", ShowModel}, {"Ctrl+J", BrowseModel}});
        add("one.npy bgr-unit.npy", {{"1", SideBySide},
                                     {"2", Wipe},
                                     {"3", Flicker},
                                     {"4", Difference},
                                     {"U", UndoNext},
                                     {"]", MoreGain},
                                     {"D", NextDiffering},
                                     {"Ctrl+Shift+U", CopyWholeFix},
                                     {"Ctrl+Shift+E", ExportHtml}});
        add("passes.trace", {{"Left", PreviousStep},
                             {"Right", NextStep},
                             {"N", NextProblem},
                             {"[", PreviousPass},
                             {"]", NextPass},
                             {"1", StepBeforeAfter},
                             {"2", StepWipe},
                             {"3", StepDifference},
                             {"O", OpenStep},
                             {"F5", RunAgain},
                             {"Ctrl+S", SaveTrace}});
        add("twice.trace then one.npy", {{"Ctrl+R", ShowTrace}});
    }
    void aDocumentedKeyRunsItsCommand() {
        QFETCH(QString, files);
        QFETCH(QString, key);
        QFETCH(ui::Command, command);
        const Driver ui;
        drop(ui, files);
        const QSignalSpy triggered(ui.action(command), &QAction::triggered);
        ui.startPress(qPrintable(key));
        QCOMPARE(triggered.size(), 1);
    }

    void aCommandInASubmenuIsReachedByItsLetters() {
        const Driver ui;
        drop(ui, "one.npy");
        for (const char* key : {"Alt+E", "I", "B"})
            ui.press(key);
        QCOMPARE(ui.text("orderChip"), "BGR");
    }
};

QTEST_MAIN(MenusTest)
#include "menus_test.moc"
