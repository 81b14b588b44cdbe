#include "tests/support/tinspect.hpp"

using namespace ti::test;

class DetectionsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    QJsonObject report(const QString& arguments) { return tinspect(m_fixtures, "report --json " + arguments).json(); }

private slots:
    void aHeadGivesItsObjects_data() { addRows(m_fixtures.call("head_names")); }

    void aHeadGivesItsObjects() {
        QFETCH(QString, name);
        const QJsonObject json = report(m_fixtures.text("make_head", {name}));
        QCOMPARE(unmet(json, QJsonObject{{"kind", "detections"}, {"head", name}, {"outcome", "clear"}}), "");
        QCOMPARE(m_fixtures.text("flaw_in_head", {name, json["detections"]}), "");
    }

    void soDoesAHeadInAnotherForm_data() { addRows(m_fixtures.call("form_names")); }

    void soDoesAHeadInAnotherForm() {
        QFETCH(QString, name);
        const QJsonObject json = report(m_fixtures.text("make_form", {name}));
        QCOMPARE(faultsOf(json), name.contains("infinite") ? QStringList{"non-finite"} : QStringList());
        QCOMPARE(json["kind"], "detections");
        QCOMPARE(m_fixtures.text("flaw_in_form", {name, json["detections"]}), "");
    }

    void otherNumbersGiveNoDetections_data() { addRows(m_fixtures.call("other_names")); }

    void otherNumbersGiveNoDetections() {
        QFETCH(QString, name);
        const QJsonObject json = report(m_fixtures.text("make_other", {name}));
        QVERIFY(json["kind"] != "detections");
        QVERIFY(json["detections"].toArray().isEmpty());
    }

    void aStatedKindIsNotForcedOnUnknownNumbers() {
        const Run run = tinspect(m_fixtures, "report --kind detections " + m_fixtures.text("make_other", {"tokens"}));
        QCOMPARE(missingWords(run.out + run.err, {"not a known head"}), "");
    }

    void classesGetTheirNames() {
        const QString arguments = m_fixtures.text("named_head");
        QCOMPARE(eachOf(report(arguments)["detections"], "label"), QStringList({"fish", "dog", "fish"}));
        QCOMPARE(missingWords(tinspect(m_fixtures, "report " + arguments).out, {"fish (90%) from 20, 30 to 120, 150"}),
                 "");
    }

    void twoSetsAreMatched() {
        const QString files = m_fixtures.text("two_sets");
        QCOMPARE(unmet(tinspect(m_fixtures, "compare --json " + files).json()["matches"],
                       QJsonObject{{"both", 1}, {"only_a", 2}, {"only_b", 2}}),
                 "");
        QCOMPARE(missingWords(tinspect(m_fixtures, "compare " + files).out,
                              {"only in A: class 1 (70%) from 140, 20 to 230, 90",
                               "only in B: class 1 (70%) from 80, 20 to 170, 90"}),
                 "");
    }

    void duplicatesAndUnitsAreNamed() {
        QCOMPARE(missingWords(tinspect(m_fixtures, "compare " + m_fixtures.text("without_suppression")).out,
                              {"suppression", "3 duplicates"}),
                 "");
        QCOMPARE(missingWords(tinspect(m_fixtures, "compare " + m_fixtures.text("in_other_units")).out,
                              {"cannot be matched", "Multiply the boxes"}),
                 "");
    }

    void theSameScoresPointToTheDecoding() {
        QCOMPARE(missingWords(tinspect(m_fixtures, "compare " + m_fixtures.text("in_other_pixels")).out,
                              {"Check how the boxes are decoded"}),
                 "");
    }

    void twoHeadsMayHoldTheSameSet() {
        QCOMPARE(unmet(tinspect(m_fixtures, "compare --json " + m_fixtures.text("the_same_set")).json()["matches"],
                       QJsonObject{{"both", 3}, {"only_a", 0}, {"only_b", 0}}),
                 "");
    }
};

QTEST_GUILESS_MAIN(DetectionsTest)
#include "detections_test.moc"
