#include "core/compare/cause_kind.hpp"
#include "tests/support/tinspect.hpp"

using namespace ti::test;

class CausesTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] Run compare(const QString& files) const { return tinspect(m_fixtures, "compare --json " + files); }

    QJsonObject comparisonOf(const QString& name) {
        return compare(m_fixtures.call("make", {name})["files"].toString()).json();
    }

    static QString filterOf(const QJsonObject& comparison) { return eachOf(comparison["causes"], "filter").join(""); }

private slots:
    void everyCauseHasACase() {
        QStringList ids;
        for (const ti::CauseKind& kind : ti::allCauseKinds())
            ids << std::string(kind.id).c_str();
        ids.sort();
        QCOMPARE(stringsOf(m_fixtures.call("covered")), ids);
    }

    void exactlyTheTrueCausesAreNamed_data() { addRows(m_fixtures.call("names")); }

    void exactlyTheTrueCausesAreNamed() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        const Run run = compare(made["files"].toString());
        const QString verdict = made["verdict"].toString();
        QCOMPARE(eachOf(run.json().value("causes"), "id"), stringsOf(made["causes"]));
        QCOMPARE(run.json().value("verdict").toString(), verdict);
        for (const QString& words : stringsOf(made["words"]))
            QCOMPARE(missingWords(eachOf(run.json().value("causes"), "message").value(0), {words}), "");
        QCOMPARE(run.status, verdict == "identical" || verdict == "close" ? 0 : 1);
    }

    void theActionUndoesTheFirstCause_data() { addRows(m_fixtures.call("undoable_names")); }

    void theActionUndoesTheFirstCause() {
        QFETCH(QString, name);
        const QJsonObject comparison = comparisonOf(name);
        QCOMPARE(m_fixtures.text("difference_after_action", {name, comparison["action"]["code"]}), "");
    }

    void theFixUndoesEveryCause_data() { addRows(m_fixtures.call("fixable_names")); }

    void theFixUndoesEveryCause() {
        QFETCH(QString, name);
        const QJsonObject comparison = comparisonOf(name);
        QCOMPARE(m_fixtures.text("difference_after_fix", {name, comparison["fix"]}), "");
        QVERIFY(comparison["fix_exact"].toBool());
    }

    void oneScalingOfAllBandsIsUndoneByOneLine() {
        QCOMPARE(comparisonOf("all bands scaled alike").value("fix").toString().trimmed().count('\n'), 0);
    }

    void aShiftOfIdsIsUndoneByOneLine() {
        for (const char* name : {"class ids from 1", "a label map shifted"})
            QCOMPARE(comparisonOf(name).value("fix").toString().trimmed(), "x = x - 1");
    }

    void aFixThatIsOnlyNearSaysSo() {
        const QJsonObject comparison = comparisonOf("U and V swapped");
        QCOMPARE(
            missingWords(comparison["summary"].toString() + comparison["causes"][0]["message"].toString(), {"U and V"}),
            "");
        QCOMPARE(missingWords(comparison["fix"].toString(), {"Approximate: the result"}), "");
        QVERIFY(!comparison["fix_exact"].toBool());
        QVERIFY(comparisonOf("smaller").value("fix").isNull());
    }

    void aChangeOfToneOrHueGetsNoOtherCause() {
        const auto causesOf = [&](const char* pair) {
            return eachOf(compare(m_fixtures.text(pair)).json().value("causes"), "id");
        };
        QCOMPARE(causesOf("linear_light"), QStringList({"layout", "resize", "gamma", "scaling"}));
        for (const auto& [pair, words] :
             {std::pair{"linear_bytes", "sRGB to linear"}, {"encoded_as_srgb", "linear light to sRGB"}})
            QCOMPARE(missingWords(compare(m_fixtures.text(pair)).json().value("summary").toString(), {words}), "");
        QStringList ofHue = causesOf("hue_turned");
        ofHue.removeAll("colour-matrix");
        QCOMPARE(ofHue, QStringList());
    }

    void aColourMatrixIsUndoneInTheUnitsOfB() {
        const QJsonObject comparison = compare(m_fixtures.text("mixed_in_unit_range")).json();
        QVERIFY(m_fixtures.call("levels_off_after_unmixing", {comparison["fix"]}).toDouble() < 3);
    }

    void whereAIsTheCropThatIsSaid() {
        const QJsonObject comparison = compare(m_fixtures.text("centre_crop_and_squeezed")).json();
        QCOMPARE(missingWords(comparison["summary"].toString(), {"A is a centre crop", "B squeezes the whole photo"}),
                 "");
    }

    void aMissingNormalizeIsWrittenWithItsConstants() {
        const QString code = compare(m_fixtures.text("not_standardized")).json().value("fix").toString();
        QCOMPARE(missingWords(code, {"[0.485, 0.456, 0.406]", "[0.229, 0.224, 0.225]", "- mean) / std"}), "");
    }

    void whatCannotBeUndoneIsDescribed() {
        const QString rounding = comparisonOf("rounded the other way here and there").value("summary").toString();
        QCOMPARE(missingWords(rounding, {"one 8-bit level"}), "");
        const QString noise = comparisonOf("noise").value("summary").toString();
        QVERIFY2(noise.contains("noise") && !noise.contains("resampling"), qPrintable(noise));
        QCOMPARE(missingWords(comparisonOf("JPEG").value("summary").toString(), {"JPEG"}), "");
        QCOMPARE(missingWords(comparisonOf("a local change").value("summary").toString(), {"local", "item 2"}), "");
    }

    void theFilterIsNamedAgainstTheSource_data() { addRows(m_fixtures.call("filter_names")); }

    void theFilterIsNamedAgainstTheSource() {
        QFETCH(QString, name);
        const QJsonObject comparison = compare(m_fixtures.text("resized_with", {name})).json();
        QCOMPARE(comparison["verdict"].toString(), "explained");
        QCOMPARE(eachOf(comparison["causes"], "id"), QStringList({"layout", "resize", "scaling"}));
        QCOMPARE(filterOf(comparison), name);
        // tests/frameworks runs the torchvision code.
        if (name.startsWith("cv-"))
            QCOMPARE(m_fixtures.text("difference_of_pipeline", {comparison["pipeline"]["opencv"]}), "");
        else if (name != "pil-bilinear") // That is the default.
            QCOMPARE(missingWords(comparison["pipeline"]["torchvision"].toString(), {name.mid(4).toUpper()}), "");
    }

    void thePrintedPipelineGivesTheTensorBack_data() {
        QTest::addColumn<QString>("causes");
        QTest::addColumn<QString>("filter");
        QTest::newRow("mirrored_bgr_letterbox") << "layout orientation resize padding channel-order scaling"
                                                << "cv-cubic";
        QTest::newRow("resized_and_centre_cropped") << "layout resize crop scaling"
                                                    << "cv-linear";
    }

    void thePrintedPipelineGivesTheTensorBack() {
        QFETCH(QString, causes);
        QFETCH(QString, filter);
        const QJsonObject comparison = compare(m_fixtures.text(QTest::currentDataTag())).json();
        QCOMPARE(comparison["verdict"].toString(), "explained");
        QCOMPARE(eachOf(comparison["causes"], "id").join(' '), causes);
        QCOMPARE(filterOf(comparison), filter);
        QCOMPARE(m_fixtures.text("difference_of_pipeline", {comparison["pipeline"]["opencv"]}), "");
    }
};

QTEST_GUILESS_MAIN(CausesTest)
#include "causes_test.moc"
