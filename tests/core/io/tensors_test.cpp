#include "tests/support/tinspect.hpp"

using namespace ti::test;

class TensorsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    QJsonObject listingOf(const QString& name) {
        return tinspect(m_fixtures, "list --json " + m_fixtures.call("make", {name})["arguments"].toString()).json();
    }

private slots:
    void aFileGivesTheValuesThatWereSaved_data() { addRows(m_fixtures.call("names")); }

    void aFileGivesTheValuesThatWereSaved() {
        QFETCH(QString, name);
        QCOMPARE(flawInReading(m_fixtures, name), "");
    }

    void nestedNamesJoinWithDots() {
        QCOMPARE(listingOf("nested.pt").value("default").toString(), "batch.views.1");
        QCOMPARE(eachOf(listingOf("ti.save: an array").value("entries"), "key"),
                 QStringList({"images", "views.0", "views.1", "target.labels", "target.mask"}));
    }

    void aRefusalNamesTheFileAndTheCause_data() { addRows(m_fixtures.call("refused_names")); }

    void aRefusalNamesTheFileAndTheCause() {
        QFETCH(QString, name);
        const QStringList words = stringsOf(m_fixtures.call("make_refused", {name}));
        QCOMPARE(flawInRefusal(tinspect(m_fixtures, "report " + name), words), "");
        QVERIFY2(!QFile::exists(m_fixtures / "ran"), "a pickle was run");
    }

    void aFolderIsRefused() { QCOMPARE(flawInRefusal(tinspect(m_fixtures, "report ."), {".:", "folder"}), ""); }
};

QTEST_GUILESS_MAIN(TensorsTest)
#include "tensors_test.moc"
