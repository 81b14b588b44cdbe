#include "tests/ui/support/driver.hpp"
#include "tests/ui/support/layout_flaws.hpp"
#include "ui/shell/main_window.hpp"
#include "ui/theme/theme.hpp"

#include <QApplication>
#include <QLabel>

using namespace ti;
using namespace ti::test;

namespace {

/// The logical size of a 1920x1080 screen at a scale factor of 2.
constexpr QSize kSmallestScreen(960, 540);

/// Luminance and contrast follow the definitions of WCAG 2.
double luminanceOf(const QColor& colour) {
    const auto linear = [](double share) {
        return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
}

double contrastOf(const QColor& one, const QColor& other) {
    const auto [darker, lighter] = std::ranges::minmax({luminanceOf(one), luminanceOf(other)});
    return (lighter + 0.05) / (darker + 0.05);
}

} // namespace

/// Runs twice, the second time at a scale factor of 2.
class LayoutTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }

    void nothingIsClippedOrOverlaps_data() {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("keys");
        QTest::newRow("welcome, with a rejection") << "cut.npy"
                                                   << "";
        QTest::newRow("a healthy image") << "wide.npy"
                                         << "I Ctrl+L";
        QTest::newRow("a fault beside its fix") << "twice.npy"
                                                << "Shift+R";
        QTest::newRow("a batch") << "faulty.npy"
                                 << "";
        QTest::newRow("one item") << "clips.npy"
                                  << "G C";
        QTest::newRow("feature maps") << "features.npy"
                                      << "";
        QTest::newRow("a depth map") << "depth.npy"
                                     << "";
        QTest::newRow("a table") << "boxes.npy"
                                 << "";
        for (const char* file : {"clip.npy", "volume.npy", "bands.npy", "scores.npy", "crossed.npz"})
            QTest::newRow(file) << file << "";
        QTest::newRow("masks with a legend") << "segmentation.npz names.txt"
                                             << "G";
        QTest::newRow("long names") << m_fixtures.text("long_name") << "Ctrl+N";
        QTest::newRow("a dump") << "dump.bin"
                                << "Ctrl+D";
        QTest::newRow("a contract") << "one.npy half.json"
                                    << "Ctrl+T";
        QTest::newRow("a chain of causes") << "one.npy suspect.npy"
                                           << "I 4";
        QTest::newRow("a source image") << "source.png one.npy"
                                        << "Ctrl+B";
        QTest::newRow("a model") << "weights.safetensors"
                                 << "";
        QTest::newRow("against a model") << "unit.npy classifier.onnx"
                                         << "";
        QTest::newRow("a model's maps") << "one.npy unit.npy segmenter.onnx"
                                        << "";
        for (const char* files :
             {"twice.trace", "passes.trace", "empty.trace", "training.trace serving.trace",
              "first.onnx transposed.onnx", "first.onnx classifier.onnx", "layers-a.npz layers-b.npz"})
            QTest::newRow(files) << files << "I";
        QTest::newRow("a step's difference") << "training.trace"
                                             << "3";
        QTest::newRow("an audit with labels") << "garden"
                                              << "";
        QTest::newRow("an audit") << "folder"
                                  << "";
    }

    void nothingIsClippedOrOverlaps() {
        QFETCH(QString, files);
        QFETCH(QString, keys);
        const bool scaled = qApp->devicePixelRatio() > 1;
        for (const QSize size :
             scaled ? QList<QSize>{ui::firstSizeWithin(kSmallestScreen)} : QList<QSize>{{1280, 720}, {1920, 1080}}) {
            const Driver ui;
            ui.window().resize(size);
            QStringList paths;
            for (const QString& name : files.split(' '))
                paths << m_fixtures / name;
            ui.drop(paths);
            for (const QString& key : keys.split(' ', Qt::SkipEmptyParts))
                ui.press(qPrintable(key));
            QCOMPARE(ui.window().size(), size);
            QCOMPARE(layoutFlawsOf(ui.window()).join('\n'), "");
        }
    }

    void theCheckSeesClippedAndOverlappingText() {
        QWidget window;
        auto* box = new QWidget(&window);
        auto* labels = new QHBoxLayout(box);
        for (const char* text : {"Far too long for its room", "This one too"})
            labels->addWidget(new QLabel(text));
        window.show();
        box->findChild<QLabel*>()->setGeometry(box->findChildren<QLabel*>().last()->geometry());
        TI_VERIFY_CONTAINS(layoutFlawsOf(window).join('\n'), "is cut off");
        TI_VERIFY_CONTAINS(layoutFlawsOf(window).join('\n'), "overlaps");
    }

    void everyTextColourIsReadableOnEveryBackground() {
        using enum ui::TextColour;
        using enum ui::Background;
        constexpr double kLeastContrast = 4.5;
        for (const bool dark : {true, false}) {
            ui::Theme::instance().choose(dark);
            for (const ui::TextColour textColour : {Text, Quiet, Link, Good, Suspect, Fault, Keyword, Number}) {
                for (const ui::Background background : {Panel, Canvas, Field, Raised})
                    QCOMPARE_GE(contrastOf(ui::colourOf(textColour), ui::colourOf(background)), kLeastContrast);
                for (const ui::TextColour tint : {Link, Suspect, Fault})
                    QCOMPARE_GE(contrastOf(ui::colourOf(textColour), ui::tintOf(tint)), kLeastContrast);
            }
            QCOMPARE_GE(contrastOf(ui::onAccent(), ui::accent()), kLeastContrast);
        }
    }

    void tabShowsWhereTheKeyboardIs() {
        const Driver ui;
        ui.drop({m_fixtures / "faulty.npy"});
        QSet<QWidget*> visited;
        for (ui.press("Tab"); !visited.contains(QApplication::focusWidget());) {
            QWidget* focused = *visited.insert(QApplication::focusWidget());
            const QImage withFocus = focused->grab().toImage();
            ui.press("Tab");
            QVERIFY2(withFocus != focused->grab().toImage(),
                     qPrintable(focused->accessibleName() + focused->property("text").toString()));
        }
        QCOMPARE_GT(visited.size(), 15);
    }
};

QTEST_MAIN(LayoutTest)
#include "layout_test.moc"
