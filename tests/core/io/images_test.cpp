#include "tests/support/tinspect.hpp"

using namespace ti::test;

class ImagesTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    QStringList entriesOf(const QString& name) {
        const Run run = tinspect(m_fixtures, "list --json " + m_fixtures.text("whole", {name}));
        return eachOf(run.json().value("entries"), "key");
    }

private slots:
    void anImageGivesItsStoredSamples_data() { addRows(m_fixtures.call("names")); }

    void anImageGivesItsStoredSamples() {
        QFETCH(QString, name);
        const Run run = tinspect(m_fixtures, "export -o read.npy " + m_fixtures.text("whole", {name}));
        QVERIFY2(run.status == 0, qPrintable(run.err));
        QCOMPARE(m_fixtures.text("difference_of_export", {name, "read.npy"}), "");
    }

    void anImageThatIsCutShortIsRefused_data() { addRows(m_fixtures.call("single_names")); }

    void anImageThatIsCutShortIsRefused() {
        QFETCH(QString, name);
        QCOMPARE(flawInRefusal(tinspect(m_fixtures, "report " + m_fixtures.text("cut", {name})), {"shortened"}), "");
    }

    void moreThanPaddingBeforeTheEndOfAJpegIsDamage() {
        for (const QString& file : stringsOf(m_fixtures.call("jpegs_with_lost_data")))
            QCOMPARE(flawInRefusal(tinspect(m_fixtures, "report " + file), {file, "damaged JPEG"}), "");
    }

    void aJpegOf12BitsIsUnsupportedAndNotDamaged() {
        const Run run = tinspect(m_fixtures, "report " + m_fixtures.text("jpeg_of_12_bits"));
        QCOMPARE(flawInRefusal(run, {"deep.jpg", "not supported"}), "");
    }

    void pagesFramesAndLayersAreEntries() {
        QCOMPARE(entriesOf("TIFF, the second page"), QStringList({"page0", "page1"}));
        QCOMPARE(entriesOf("GIF, the second frame"), QStringList({"frame0", "frame1"}));
        QCOMPARE(entriesOf("WEBP, the second frame"), QStringList({"frame0", "frame1"}));
        QCOMPARE(entriesOf("EXR, a named layer"), QStringList({"", "object"}));
        QCOMPARE(entriesOf("EXR, colours beside a depth"), QStringList({"", "Z"}));
    }
};

QTEST_GUILESS_MAIN(ImagesTest)
#include "images_test.moc"
