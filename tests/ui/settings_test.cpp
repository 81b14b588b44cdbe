#include "tests/ui/support/driver.hpp"
#include "tests/ui/support/plotted.hpp"

#include <QProcess>
#include <QSplitter>

using namespace ti::test;

namespace {

/// A splitter, the index of its fixed-size part, and the size to which that part is dragged.
struct Split {
    const char* name;
    int part;
    int size;
};

// How the window was left when release 1 wrote release1.conf. It was dark, with log counts, and had opened
// /data/first.npy and then /data/second.npy.
constexpr QSize kLeftAtSize(760, 600);
constexpr QSize kSizeWhileDragging(1280, 720);
constexpr std::array kTensorSplits{Split{"splitters/files", 0, 150}, Split{"splitters/report", 1, 412},
                                   Split{"splitters/histogram", 1, 278}};
constexpr std::array kCompareSplits{Split{"splitters/compare", 1, 362}, Split{"splitters/comparePlots", 1, 248}};

void dragSplitters(const Driver& ui, std::span<const Split> splits) {
    for (const auto& [name, part, size] : splits) {
        const auto* splitter = ui.find<QSplitter>(name);
        QSplitterHandle* handle = splitter->handle(1);
        const int distance = (size - splitter->sizes()[part]) * (part == 0 ? 1 : -1);
        const QPoint step = splitter->orientation() == Qt::Horizontal ? QPoint(distance, 0) : QPoint(0, distance);
        const QPoint from = handle->mapTo(&ui.window(), handle->rect().center());
        QTest::mousePress(ui.window().windowHandle(), Qt::LeftButton, {}, from);
        QTest::mouseMove(ui.window().windowHandle(), from + step);
        QTest::mouseRelease(ui.window().windowHandle(), Qt::LeftButton, {}, from + step);
        ui.settle();
    }
}

void verifySplitters(const Driver& ui, std::span<const Split> splits) {
    constexpr int kSlack = 10; // Fonts change the room that the parts share.
    for (const auto& [name, part, size] : splits) {
        const int shown = ui.find<QSplitter>(name)->sizes()[part];
        QVERIFY2(std::abs(shown - size) <= kSlack, qPrintable(QString("%1 is at %2").arg(name).arg(shown)));
    }
}

void resize(const Driver& ui, QSize size) {
    ui.window().resize(size);
    ui.settle();
}

/// Leaves the menu open.
QStringList recentFiles(const Driver& ui) {
    ui.press("Alt+F");
    ui.press("T");
    QStringList names;
    for (const QString& entry : Driver::menuEntries())
        names << entry.section('/', -1);
    return names;
}

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    /// Returns release1.conf, with its recent files pointing at the fixtures.
    [[nodiscard]] QByteArray release1Settings() const {
        QFile file(TI_ROOT "/tests/ui/release1.conf");
        if (!file.open(QIODevice::ReadOnly))
            qFatal("cannot read release1.conf");
        return file.readAll()
            .replace("/data/first.npy", (m_fixtures / "first.npy").toUtf8())
            .replace("/data/second.npy", (m_fixtures / "second.npy").toUtf8());
    }

    /// The steps that made release1.conf.
    void changeEverySetting(Driver& ui) const {
        ui.drop({m_fixtures / "first.npy"});
        ui.press("Ctrl+Shift+D");
        ui.press("Y");
        ui.press("Ctrl+B");
        dragSplitters(ui, kTensorSplits);
        ui.drop({m_fixtures / "second.npy"}, "compareTarget");
        dragSplitters(ui, kCompareSplits);
        ui.restart(); // Only an empty window shrinks to fit the offscreen display.
        resize(ui, kLeftAtSize);
        ui.restart();
    }

    void verifyEverySetting(const Driver& ui) {
        QCOMPARE(ui.window().size(), kLeftAtSize);
        QVERIFY(ui.isDark());
        resize(ui, kSizeWhileDragging);
        QCOMPARE(recentFiles(ui), QStringList({"second.npy", "first.npy"}));
        ui.chooseInMenu("second.npy");
        QCOMPARE(ui.colour(), m_fixtures.text("photo_colour", {1}));
        QVERIFY(plotsLogCounts(ui.find("histogram")));
        ui.press("Ctrl+B");
        verifySplitters(ui, kTensorSplits);
        ui.drop({m_fixtures / "first.npy"}, "compareTarget");
        verifySplitters(ui, kCompareSplits);
    }

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    void withNoSettingsTheDefaultsHold() {
        const Driver ui;
        QCOMPARE(ui.window().size(), QSize(1280, 720));
        QVERIFY(!ui.isDark());
        QCOMPARE(recentFiles(ui), QStringList{"None yet"});
    }

    void theSettingsOfRelease1StillLoad() {
        const Driver ui(release1Settings());
        verifyEverySetting(ui);
    }

    void everySettingOutlastsARestart() {
        Driver ui;
        changeEverySetting(ui);
        verifyEverySetting(ui);
    }

    /// The driver names the application itself, so only the real program shows where it looks.
    void theProgramFindsTheFileOfRelease1() {
        QVERIFY(QDir().mkpath(m_fixtures / "config/tensor-inspector"));
        m_fixtures.write("config/tensor-inspector/tensor-inspector.conf", release1Settings());
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CONFIG_HOME", m_fixtures / "config");
        QProcess program;
        program.setProcessEnvironment(environment);
        program.start(TI_BUILD "/bin/tensor-inspector", {"--screenshot", m_fixtures / "window.png"});
        QVERIFY2(program.waitForFinished(kPatienceMs), qPrintable(program.errorString()));
        const QImage screenshot(m_fixtures / "window.png");
        QCOMPARE(screenshot.size(), kLeftAtSize);
        QVERIFY(showsDarkPalette(screenshot));
    }

    void theTenLatestFilesAreListedOnce() {
        m_fixtures.call("make_numbered_files", {11});
        const Driver ui;
        for (const int number : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 5}) {
            ui.drop({m_fixtures / QString("%1.npy").arg(number)});
            ui.press("Ctrl+W");
        }
        QCOMPARE(recentFiles(ui).join(' ').remove(".npy"), "5 10 9 8 7 6 4 3 2 1");
    }
};

QTEST_MAIN(SettingsTest)
#include "settings_test.moc"
