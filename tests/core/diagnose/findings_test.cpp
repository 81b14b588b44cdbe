#include "core/verdict/catalogue.hpp"
#include "tests/support/tinspect.hpp"
#include <QRegularExpression>

using namespace ti::test;

class FindingsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] Run report(const QString& arguments) const {
        return tinspect(m_fixtures, "report --json " + arguments);
    }

    QJsonObject findingIn(const QJsonValue& made) {
        return findingOf(report(made["arguments"].toString()).json(), made["finding"]["id"].toString());
    }

private slots:
    void everyFindingHasACase() {
        QStringList ids;
        for (const ti::FindingKind& kind : ti::allFindingKinds())
            ids << std::string(kind.id).c_str();
        ids.sort();
        QCOMPARE(stringsOf(m_fixtures.call("covered")), ids);
    }

    void aFaultIsNamedAloneAndSetsTheAction_data() { addRows(m_fixtures.call("fault_names")); }

    void aFaultIsNamedAloneAndSetsTheAction() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        const Run run = report(made["arguments"].toString());
        const QJsonObject json = run.json();
        QCOMPARE(faultsOf(json), QStringList{made["finding"]["id"].toString()});
        QCOMPARE(unmet(json["findings"][0], made["finding"]), "");
        QCOMPARE(unmet(json["action"], json["findings"][0]["fix"]), "");
        QCOMPARE(json["outcome"].toString(), "fault");
        QCOMPARE(run.status, 1);
    }

    void aRiskIsNamedAndIsNoFault_data() { addRows(m_fixtures.call("risk_names")); }

    void aRiskIsNamedAndIsNoFault() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        const Run run = report(made["arguments"].toString());
        QCOMPARE(unmet(findingOf(run.json(), made["finding"]["id"].toString()), made["finding"]), "");
        QCOMPARE(faultsOf(run.json()), QStringList());
        QCOMPARE(run.json().value("outcome").toString(), made["outcome"].toString());
        if (made["outcome"] == "suspect")
            QCOMPARE(unmet(run.json().value("action"), run.json().value("findings")[0]["fix"]), "");
        QCOMPARE(run.status, 0);
    }

    void theFixGivesTheTrueTensor_data() { addRows(m_fixtures.call("fixable_names")); }

    void theFixGivesTheTrueTensor() {
        QFETCH(QString, name);
        const QJsonObject finding = findingIn(m_fixtures.call("make", {name}));
        QCOMPARE(m_fixtures.text("difference_after_fix", {name, finding["fix"]["code"]}), "");
    }

    void theMessageGivesTheFigures_data() { addRows(m_fixtures.call("evidence_names")); }

    void theMessageGivesTheFigures() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        QCOMPARE(missingWords(findingIn(made).value("message").toString(), stringsOf(made["words"])), "");
    }

    void theEvidenceIsGivenAsValues() {
        const QJsonValue made = m_fixtures.call("padded_with_nan");
        const QJsonObject json = report(made["file"].toString()).json();
        QCOMPARE(unmet(findingOf(json, "non-finite").value("evidence"), made["non-finite"]), "");
        QCOMPARE(unmet(findingOf(json, "padding").value("evidence"), made["padding"]), "");
    }

    void itemsThatNeedDifferentFixesGetAFindingEach() {
        const QJsonObject json = report(m_fixtures.text("wrapped_by_two_means")).json();
        QCOMPARE(faultsOf(json), QStringList({"wrapped-values", "wrapped-values"}));
        QCOMPARE(unmet(json["findings"][1]["items"], QJsonArray{1}), "");
    }

    void theWorstFaultComesFirst() {
        QCOMPARE(faultsOf(report(m_fixtures.text("two_faults")).json()), QStringList({"non-finite", "not-scaled"}));
    }

    void oneOddItemIsFoundInALargeBatch() {
        const QJsonObject json = report(m_fixtures.text("large_batch")).json();
        QCOMPARE(unmet(findingOf(json, "scrambled-axes").value("items"), QJsonArray{77}), "");
        QCOMPARE(unmet(findingOf(json, "blank-item").value("items"), QJsonArray{130}), "");
        QCOMPARE(unmet(findingOf(json, "duplicate-items").value("items"), QJsonArray{9, 201}), "");
    }

    void healthyInputRaisesNoAlarm_data() { addRows(m_fixtures.call("healthy_names")); }

    void healthyInputRaisesNoAlarm() {
        QFETCH(QString, name);
        const Run run = report(m_fixtures.text("healthy", {name}));
        QCOMPARE(faultsOf(run.json()), QStringList());
        QCOMPARE(run.status, 0);
    }

    void healthyInputIsClear_data() { addRows(m_fixtures.call("clear_names")); }

    void healthyInputIsClear() {
        QFETCH(QString, name);
        const QJsonObject json = report(m_fixtures.text("healthy", {name})).json();

        QVERIFY2(json["outcome"] == "clear", qPrintable(json["verdict"].toString()));
    }

    void aDegenerateTensorGetsNoNonsense_data() { addRows(m_fixtures.call("degenerate_names")); }

    void aDegenerateTensorGetsNoNonsense() {
        QFETCH(QString, name);
        const QString file = m_fixtures.text("degenerate", {name});
        for (const char* target : {"display", "training"}) {
            const QJsonObject json = report(file + " --target " + target).json();
            const QString words = eachOf(json["findings"], "message").join(' ') + json["action"]["code"].toString();
            QVERIFY2(!words.contains(QRegularExpression(R"(\b(nan|inf)\b|[-+] -)")), qPrintable(words));
            QCOMPARE(faultsOf(json), QStringList());
        }
    }

    void whatWasNotCheckedIsListed() {
        const QString batch = m_fixtures.text("plain_batch");
        QCOMPARE(stringsOf(report(batch).json().value("unchecked")), QStringList({"model", "order"}));
        QCOMPARE(stringsOf(report(batch + " --order rgb --expect recipe=imagenet").json().value("unchecked")),
                 QStringList());
        QCOMPARE(missingWords(tinspect(m_fixtures, "report " + batch).out,
                              {"outcome: clear", "not checked: what your model expects"}),
                 "");
    }

    void oneImageIsNeverSureOfItsOrder() {
        const Run run = report(m_fixtures.text("one_blue_photo") + " --expect order=rgb");
        const QJsonValue order = run.json().value("channel_order");
        QCOMPARE(order["value"].toString(), "bgr");
        QVERIFY(order["confidence"].toDouble() <= 0.97);
        QCOMPARE(run.status, 0);
    }

    void aPlainBatchOfAStatedOrderHasNoRiskEither() {
        const QJsonObject json = report(m_fixtures.text("plain_batch") + " --order rgb").json();
        QCOMPARE(eachOf(json["findings"], "id"), QStringList());
    }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
