#include "tests/support/tinspect.hpp"

using namespace ti::test;

class DumpsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

private slots:
    void aDumpIsReadAsToldOrGuessed_data() { addRows(m_fixtures.call("names")); }

    void aDumpIsReadAsToldOrGuessed() {
        QFETCH(QString, name);
        QCOMPARE(flawInReading(m_fixtures, name), "");
    }

    void aGuessSaysSoAndListsItsRunnersUp() {
        const QString file = m_fixtures.call("make", {"interleaved bytes"})["arguments"].toString();
        QCOMPARE(missingWords(tinspect(m_fixtures, "report " + file).out, {"guess", "--shape"}), "");
        QCOMPARE(missingWords(tinspect(m_fixtures, "list " + file).out, {"(96, 128, 3)", "\nor "}), "");
    }

    void aWrongSizeThatDividesTheFileMakesNoBatch() {
        const Run run = tinspect(m_fixtures, "report --shape 16,48 " + m_fixtures.text("one_frame"));
        QCOMPARE(flawInRefusal(run, {"1152 bytes", "18432"}), "");
    }

    void theRestOfAnImageIsNoPadding() {
        const QString file = m_fixtures.text("one_frame");
        QCOMPARE(flawInRefusal(tinspect(m_fixtures, "report --shape 96,100 " + file), {"14400 bytes", "18432"}), "");
    }

    void aReadingThatDoesNotFitIsRefused_data() { addRows(m_fixtures.call("refused_names")); }

    void aReadingThatDoesNotFitIsRefused() {
        QFETCH(QString, name);
        const QStringList words = stringsOf(m_fixtures.call("make_refused", {name}));
        QCOMPARE(flawInRefusal(tinspect(m_fixtures, "report photo.raw " + name), words), "");
    }
};

QTEST_GUILESS_MAIN(DumpsTest)
#include "dumps_test.moc"
