#include "tests/support/tinspect.hpp"

using namespace ti::test;

/// `--model` on report, compare and check, and contracts from models.
class HoldingTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    Run run(const QString& arguments) { return tinspect(m_fixtures, arguments); }
    QJsonValue jsonOf(const QString& arguments) { return run(arguments).json(); }

private slots:
    void initTestCase() { m_fixtures.call("make_files"); }

    void aTensorIsHeldToAModel_data() { addRows(m_fixtures.call("case_names")); }

    void aTensorIsHeldToAModel() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        const Run report = run("report --json " + made["arguments"].toString());
        const QJsonObject json = report.json();
        QVERIFY2(json["outcome"] == made["outcome"], qPrintable(json["verdict"].toString()));
        QCOMPARE(report.status, made["outcome"] == "fault" ? 1 : 0);
        QCOMPARE(missingWords(json["verdict"].toString(), {made["title"].toString()}), "");
        QStringList keys = eachOf(json["mismatches"], "key");
        for (const QJsonValue finding : json["findings"].toArray())
            if (!finding["routine"].toBool())
                keys << finding["id"].toString();
        QCOMPARE(keys, stringsOf(made["keys"]));
        if (made["has_fix"].toBool())
            QCOMPARE(m_fixtures.text("flaw_in_fix", {name, json["action"]["code"]}), "");
    }

    void anImageOfLowContrastIsNoFault() { QCOMPARE(run("report faint.npy --model classifier.onnx").status, 0); }

    void aPredictionNamesItsInput() {
        QCOMPARE(missingWords(run("report interleaved.npy --model classifier.onnx").out,
                              {"prediction for item 0", "rearranged"}),
                 "");
    }

    void aClassifierPredictsBeforeAndAfterTheFix() {
        const QJsonValue json = jsonOf("report batches/unit.npy --model classifier.onnx --json");
        QCOMPARE(unmet(json["predictions"], m_fixtures.call("answers")), "");
        QCOMPARE_LT(
            std::abs(json["predictions"]["fixed"][0]["score"].toDouble() - m_fixtures.call("best_score").toDouble()),
            1e-4);
        QVERIFY(!stringsOf(json["unchecked"]).contains("model"));
        QCOMPARE(missingWords(run("report batches/unit.npy --model classifier.onnx --names names.txt").out,
                              {"Normalize is missing", "prediction before the fix: three",
                               "The fix changes the model's best class from"}),
                 "");
    }

    void aMapIsAPredictionToo() {
        const QJsonValue json = jsonOf("report batches/unit.npy --model segmenter.onnx --json --html page.html");
        QCOMPARE_LT(
            std::abs(json["answer"]["share"].toDouble() - m_fixtures.call("share_of_changed_pixels").toDouble()), 1e-3);
        QCOMPARE(missingWords(m_fixtures.read("page.html"), {"Prediction before the fix", "Prediction after the fix"}),
                 "");
    }

    void classNamesStayTextInAPage() {
        run("report batches/unit.npy --model classifier.onnx --html page.html");
        QCOMPARE(missingWords(m_fixtures.read("page.html"), {"&lt;b&gt;blue"}), "");
        QVERIFY(!m_fixtures.read("page.html").contains("<b>blue"));
    }

    void furtherInputsAndExternalDataAreFed() {
        const QJsonValue several = m_fixtures.call("with_more_inputs");
        const QString report = "report batches/good.npy --json --model ";
        QCOMPARE(jsonOf(report + several[0].toString())["predictions"]["as_is"][0]["index"], several[1]);
        QCOMPARE(jsonOf(report + m_fixtures.text("with_external_data"))["predictions"]["as_is"].toArray().size(), 3);
    }

    void aPhotoIsASourceAndLabelsAreNoInput() {
        const Run photo = run("report photo.png --model classifier.onnx --json");
        QCOMPARE(photo.status, 0);
        QCOMPARE(unmet(QJsonValue(photo.json())["predictions"]["fixed"], m_fixtures.call("answers")["fixed"]), "");
        QCOMPARE(missingWords(QJsonValue(photo.json())["action"]["text"].toString(), {"To feed it to the model"}), "");
        const Run labels = run("report labels.npy --model classifier.onnx --json");
        QCOMPARE(labels.status, 0);
        QVERIFY(stringsOf(labels.json()["unchecked"]).contains("model"));
    }

    void compareSaysWhetherThePredictionChanges() {
        const QString compare = "compare --model classifier.onnx batches/good.npy ";
        QCOMPARE(jsonOf(compare + "batches/unit.npy --json")["answer"]["changes"], true);
        QCOMPARE(jsonOf(compare + "noisy.npy --json")["answer"]["changes"], false);
        QCOMPARE(
            missingWords(run(compare + "batches/unit.npy").out, {"B: Normalize is missing", "The difference changes"}),
            "");
        QCOMPARE(jsonOf("compare --model classifier.onnx photo.png batches/good.npy --json")["answer"]["changes"],
                 false);
    }

    void numbersThatMayBeNoScoresAreComparedAsNumbers() {
        const QString compare = "compare --model angles.onnx batches/good.npy batches/unit.npy";
        QCOMPARE(jsonOf(compare + " --json")["answer"]["changes"], true);
        QVERIFY(!run(compare).out.contains("class"));
    }

    void anInputBesideWeightsIsStillAnInput() {
        QCOMPARE(run("report dump.npz --key input --model classifier.onnx").status, 1);
        QCOMPARE(missingWords(run("contract dump.npz -o -").out, {"\"input\"", "\"unit\""}), "");
    }

    void checkHoldsEveryFileToWhatIsSure() {
        const auto statuses = [&](const QString& against) {
            return eachOf(run("check batches --json " + against).jsonLines(), "status");
        };
        QCOMPARE(statuses("--model classifier.onnx"), QStringList({"pass", "fail", "fail"}));
        QCOMPARE(statuses("--model inferred.onnx"), QStringList({"pass", "pass", "fail"}));
        QCOMPARE(run("contract inferred.onnx -o inferred.json").status, 0);
        QCOMPARE(unmet(m_fixtures.call("contract_of", {"inferred.json"}),
                       QJsonObject{{"recipe", QJsonObject{{"family", "standardized"}}}, {"dtype", "float32"}}),
                 "");
        QCOMPARE(statuses("--contract inferred.json"), QStringList({"pass", "pass", "fail"}));
        QCOMPARE(flawInRefusal(run("check batches"), {"--contract or --model"}), "");
    }

    void aModelIsNeverWrittenOver() {
        const QByteArray before = m_fixtures.read("classifier.onnx");
        QCOMPARE(run("contract classifier.onnx -o classifier.onnx").status, 2);
        QCOMPARE(run("report noisy.npy --model classifier.onnx --html classifier.onnx").status, 2);
        QCOMPARE(m_fixtures.read("classifier.onnx"), before);
    }
};

QTEST_MAIN(HoldingTest)
#include "model_check_test.moc"
