#include "tests/ui/support/driver.hpp"

#include <QSpinBox>

using namespace ti::test;

/// Names that are not UTF-8, pipes, and the options for camera frames.
class OpeningTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    QString errorsOfWindow(const QString& arguments) {
        return m_fixtures.text("errors_of_window", {TI_BUILD "/bin/tensor-inspector", arguments});
    }

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }
    void cleanupTestCase() { m_fixtures.call("remove_latin_1"); }

    void aLatin1NameOpensByDrop() {
        const Driver ui;
        ui.dropUris(m_fixtures.text("latin_1_uri").toLatin1() + "\r\n");
        QCOMPARE(ui.openFiles(), QStringList{"caf\\xe9.npy"});
        QCOMPARE(ui.colour(), m_fixtures.text("photo_colour"));
    }

    void aLatin1NameOpensAsAnArgument() { QCOMPARE(errorsOfWindow(R"("$name")"), ""); }

    void pipesAreRecognizedByTheirContent() {
        QCOMPARE(errorsOfWindow(R"(--contract <(cat contract.json) <(cat "$name"))"), "");
    }

    void theFlagsDescribeACameraFrame() {
        const QString frame = "padded.nv12 --shape 96,128 --full-range --row-stride 128 ";
        QCOMPARE(errorsOfWindow(frame + "--plane-height 100"), "");
        TI_VERIFY_CONTAINS(errorsOfWindow(frame), "19200");
        TI_VERIFY_CONTAINS(errorsOfWindow(frame + "--plane-height tall"), "'tall'");
    }

    void theDialogSetsTheRangeAndThePlaneHeight() {
        const Driver ui;
        ui.drop({m_fixtures / "plain.i420"});
        ui.press("Ctrl+D");
        TI_VERIFY_CONTAINS(ui.text("dumpStatus"), "limited range");
        ui.click(ui.find("fullRange"), {8, 8});
        TI_VERIFY_CONTAINS(ui.text("dumpStatus"), "full range");
        ui.find<QSpinBox>("planeHeight")->setValue(100);
        ui.settle();
        TI_VERIFY_CONTAINS(ui.text("dumpStatus"), "with a luma plane of 100 rows needs 19200 bytes");
    }
};

QTEST_MAIN(OpeningTest)
#include "opening_test.moc"
