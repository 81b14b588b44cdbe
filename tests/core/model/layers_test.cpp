#include "tests/support/tinspect.hpp"

using namespace ti::test;

/// Two models, compared layer by layer.
class LayersTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    Run compare(const QString& arguments) { return tinspect(m_fixtures, "compare --json " + arguments); }

private slots:
    void aSoundConversionIsClose_data() { addRows(m_fixtures.call("sound_names")); }

    void aSoundConversionIsClose() {
        QFETCH(QString, name);
        const Run run = compare(m_fixtures.text("sound_pair", {name}));
        QVERIFY2(run.json()["verdict"] == "close", qPrintable(run.out));
        QVERIFY(run.json()["first_divergence"].isNull());
        QVERIFY(run.json()["layers"].toArray().size() >= 10);
        QCOMPARE(run.status, 0);
    }

    void aModelIsIdenticalToItself() {
        QCOMPARE(unmet(compare(m_fixtures.text("same_pair")).json(),
                       QJsonObject{{"verdict", "identical"}, {"answer", QJsonObject{{"agreement", 1}}}}),
                 "");
    }

    void aMistakeIsNamedAtItsLayer_data() { addRows(m_fixtures.call("mistake_names")); }

    void aMistakeIsNamedAtItsLayer() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("mistaken_pair", {name});
        const Run run = compare(made["arguments"].toString());
        const QString summary = run.json()["summary"].toString();
        QVERIFY2(unmet(run.json()["first_divergence"], made["first_divergence"]).isEmpty(), qPrintable(summary));
        QCOMPARE(missingWords(summary, {made["words"].toString()}), "");
        QCOMPARE(run.status, 1);
    }

    void theFiguresAreNumPys() {
        const QJsonValue made = m_fixtures.call("scaled_channels");
        QCOMPARE(unmet(compare(made["arguments"].toString()).json()["layers"][0], made["layer"]), "");
    }

    void otherNetworksHaveNoLayerInCommon() {
        const Run run = compare(m_fixtures.text("unrelated_pair"));
        QCOMPARE(unmet(run.json(), QJsonObject{{"verdict", "different"}, {"first_divergence", QJsonValue()}}), "");
        QVERIFY(run.json()["layers"].toArray().isEmpty());
        QCOMPARE(run.status, 1);
    }

    void answersAreCountedOverABatchOrAFolder() {
        const QStringList made = stringsOf(m_fixtures.call("pair_that_agrees_on_green"));
        for (const auto& [input, shown] : {std::pair{made[1], "item 1 of"}, {QString("photos"), "1.png"}}) {
            const QJsonObject json = compare(made[0] + " " + input).json();
            QCOMPARE(unmet(json["answer"], QJsonObject{{"agreement", 0.25}, {"inputs", 4}}), "");
            QCOMPARE(missingWords(stringsOf(json["notes"]).join(' '), {shown}), "");
        }
    }

    void aQuantizedInputIsFedAndChecked() {
        QCOMPARE(compare(m_fixtures.text("across_formats", {1})).json()["verdict"], "close");
        QCOMPARE(unmet(compare(m_fixtures.text("across_formats", {255})).json()["first_divergence"],
                       QJsonObject{{"b", "value0"}, {"cause", "quantization-range"}}),
                 "");
    }

    void savedActivationsGetTheSameAnswer() {
        QCOMPARE(unmet(compare(m_fixtures.text("saved_pair", {"float16"})).json(),
                       QJsonObject{{"verdict", "close"}, {"precision", "float16"}}),
                 "");
        const QString files = m_fixtures.text("saved_pair", {"transposed"});
        const QJsonObject json = compare(files).json();
        QCOMPARE(unmet(json, QJsonObject{{"first_divergence", QJsonObject{{"a", "relu3"}, {"b", "blob6"}}},
                                         {"key_b", "blob6"}}),
                 "");
        QVERIFY(eachOf(json["entries"], "key").contains("relu1"));
        QVERIFY(!compare(files + " --atol 0.1").json().contains("layers"));
    }

    void aMissingLastStepIsNamed() {
        const Run run = compare(m_fixtures.text("pair_that_ends_early"));
        QCOMPARE(missingWords(run.json()["summary"].toString(), {"B ends too early", "Softmax"}), "");
        QCOMPARE(run.status, 1);
    }

    void filesWithTheSameEntriesArePairedByName() {
        QCOMPARE(unmet(compare(m_fixtures.text("pyramids")).json()["first_divergence"],
                       QJsonObject{{"a", "p2"}, {"b", "p2"}}),
                 "");
    }

    void namesStayTextOnThePage() {
        const Run run = tinspect(m_fixtures, "compare --html - " + m_fixtures.text("with_hostile_names"));
        QCOMPARE(missingWords(run.out, {"&lt;img src=x&gt;outer", "<polyline", "Difference, channel",
                                        "Difference, filter", "channels 0 to 7"}),
                 "");
        QVERIFY(!run.out.contains("<img src=x>"));
    }

    void whatCannotBeComparedIsRefused_data() { addRows(m_fixtures.call("refused_names")); }

    void whatCannotBeComparedIsRefused() {
        QFETCH(QString, name);
        const QStringList made = stringsOf(m_fixtures.call("make_refused", {name}));
        QCOMPARE(flawInRefusal(tinspect(m_fixtures, "compare " + made[0]), {made[1]}), "");
    }
};

QTEST_GUILESS_MAIN(LayersTest)
#include "layers_test.moc"
