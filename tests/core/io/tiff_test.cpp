#include "tests/support/tinspect.hpp"

using namespace ti::test;

class TiffTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    QStringList keysOf(const QString& name) {
        const QString file = m_fixtures.call("make", {name})["arguments"].toString();
        return eachOf(tinspect(m_fixtures, "list --json " + file).json().value("entries"), "key");
    }

private slots:
    void aFileGivesWhatWasWritten_data() { addRows(m_fixtures.call("names")); }

    void aFileGivesWhatWasWritten() {
        QFETCH(QString, name);
        QCOMPARE(flawInReading(m_fixtures, name), "");
    }

    void aSeriesStandsBesideItsPages() {
        QCOMPARE(keysOf("ImageJ, colour"), QStringList({"series", "page0", "page1"}));
        QCOMPARE(keysOf("tifffile, one directory"), QStringList({"series", ""}));
        QCOMPARE(keysOf("a tile with no offset"), QStringList({""}));
    }

    void aContractIsLearntForTheSeriesAndNotItsPages() {
        const QString file = m_fixtures.call("make", {"ImageJ, colour"})["arguments"].toString();
        const Run run = tinspect(m_fixtures, "contract -o - " + file);
        QVERIFY(run.out.contains("series"));
        QVERIFY(!run.out.contains("page0"));
    }

    void aShortTableOfTilesIsNoSparseFile() {
        const Run run = tinspect(m_fixtures, "report " + m_fixtures.text("with_too_few_tile_offsets"));
        QCOMPARE(flawInRefusal(run, {"short.tif", "damaged"}), "");
    }

    void aMissingCodecIsNoDamage() {
        const Run run = tinspect(m_fixtures, "report " + m_fixtures.text("with_jpeg_2000"));
        QCOMPARE(flawInRefusal(run, {"codec.tif", "JPEG 2000", "not supported"}), "");
        QVERIFY(!run.err.contains("damaged"));
    }
};

QTEST_GUILESS_MAIN(TiffTest)
#include "tiff_test.moc"
