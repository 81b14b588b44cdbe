#include "core/diagnose/engine/fixes.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/ops/arrangements.hpp"
#include "core/ops/values/multiply.hpp"
#include "tests/support/tensors.hpp"
#include "tests/support/tinspect.hpp"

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
        const QJsonObject ofMeans = report(m_fixtures.text("two_scalar_means")).json();
        QCOMPARE(faultsOf(ofMeans), QStringList({"scalar-mean", "scalar-mean"}));
        QCOMPARE(unmet(ofMeans["findings"][1]["items"], QJsonArray{1}), "");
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

    void aFixHasTheConstantsThatPeopleKnow_data() {
        QTest::addColumn<QStringList>("words");
        QTest::newRow("standardized for ImageNet and then for CLIP")
            << QStringList{"mean = ", "0.4578275", "* std + mean"};
        QTest::newRow("OpenCV's scalar mean") << QStringList{"[0.449, 0, 0]", "- 0.449) / 0.226"};
        QTest::newRow("to -1..1, then standardized") << QStringList{"0.485", "* 127.5 + 127.5"};
        QTest::newRow("pixels times 255") << QStringList{"x = x / 255"};
    }

    void aFixHasTheConstantsThatPeopleKnow() {
        QFETCH(QStringList, words);
        const QJsonObject finding = findingIn(m_fixtures.call("make", {QTest::currentDataTag()}));
        QCOMPARE(missingWords(finding["fix"]["code"].toString(), words), "");
    }

    void aFixForAListSaysThatItIsForEachMember() {
        const auto adviceFor = [&](const char* name) {
            return findingIn(m_fixtures.call("make", {name})).value("fix")["text"].toString();
        };
        QCOMPARE(missingWords(adviceFor("a list of BGR images"), {"each image of the list"}), "");
        QCOMPARE(missingWords(adviceFor("COCO's boxes under the name xyxy"), {"The other items"}), "");
    }

    void aFixThatIsOnlyNearSaysSoInItsCode() {
        const QJsonObject finding = findingIn(m_fixtures.call("make", {"standardized twice with unlisted constants"}));
        QVERIFY(finding["fix"]["code"].toString().startsWith("# Approximate"));
    }

    void aFixThatLeavesItsFaultLosesItsCode() {
        const ti::Tensor tensor = loadTensor(
            m_fixtures, m_fixtures.call("make", {"one item scaled twice"})["arguments"].toString().trimmed());
        const auto diagnose = [](const ti::InterpretedTensor& some) { return ti::inspect(some); };
        for (const auto& [factor, isKept] : {std::pair{255.0, true}, {1.0, false}, {255.0 * 255, false}}) {
            ti::Inspection inspection = diagnose(ti::InterpretedTensor::of(tensor));
            inspection.findings.front().fix.pipeline = {ti::op::Multiply{factor}};
            ti::withdrawFixesThatFail(inspection, diagnose);
            QCOMPARE(inspection.findings.front().fix.pipeline.changesAnything(), isKept);
        }
    }

    void aSwapThatLeavesTheRecipeLosesItsCode() {
        const QJsonValue made = m_fixtures.call("make", {"BGR pixels under ImageNet's constants"});
        const auto diagnose = [](const ti::InterpretedTensor& some) { return ti::inspect(some); };
        ti::Inspection inspection =
            diagnose(ti::InterpretedTensor::of(loadTensor(m_fixtures, made["arguments"].toString().trimmed())));
        ti::Action& fix = inspection.findings.front().fix;
        QVERIFY(fix.pipeline.changesAnything());
        fix.pipeline = {ti::swappingChannels(inspection.form())}; // This moves the constants along with the pixels.
        ti::withdrawFixesThatFail(inspection, diagnose);
        QVERIFY(!fix.pipeline.changesAnything());
    }

    void aThresholdThatWouldEraseAClassIsNotOffered() {
        const QJsonObject finding = findingOf(report(m_fixtures.text("three_classes_through_jpeg")).json(), "ids-lost");
        QCOMPARE(missingWords(finding["fix"]["code"].toString(), {"more than two classes"}), "");
    }

    void boxesOfImagesOfDifferentSizesAreNotConvertedWithOneSize() {
        const QString file = m_fixtures.text("boxes_on_two_sizes");
        const QJsonObject finding = findingOf(report(file + " --box-format xyxy,normalized").json(), "box-format");
        QCOMPARE(missingWords(finding["fix"]["code"].toString(), {"where the boxes are read"}), "");
    }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
