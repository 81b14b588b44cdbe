#include "tests/support/tinspect.hpp"

#include <QTest>

using namespace ti::test;

class KindsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] Run run(const QString& arguments) const { return tinspect(m_fixtures, arguments); }
    [[nodiscard]] QJsonObject report(const QString& arguments) const {
        return run("report --json " + arguments).json();
    }
    [[nodiscard]] QString fileOfKind(const QString& name) {
        return m_fixtures.call("of_kind", {name})["file"].toString();
    }

    /// Holds the item's previews with and without its overlay against what the fixture `judge` expects.
    [[nodiscard]] QString flawInOverlay(const QString& arguments, const QString& judge) {
        if (run("preview -o plain.png " + arguments).status != 0 ||
            run("preview --overlay -o overlaid.png " + arguments).status != 0)
            return "the sample is taken to be wrong";
        return m_fixtures.text(judge, {"plain.png", "overlaid.png"});
    }

private slots:
    void theKindIsWorkedOutAndOnlyAPhotoIsToldToChange_data() { addRows(m_fixtures.call("kind_names")); }
    void theKindIsWorkedOutAndOnlyAPhotoIsToldToChange() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("of_kind", {name});
        const QJsonObject json = report(made["file"].toString());
        QCOMPARE(unmet(json, made["report"]), "");
        QCOMPARE(m_fixtures.text("change_by_advice", {name, json["action"]["code"]}), "");
    }

    void theBlockAndItsRulesKeepToTheLayoutRule() {
        const QString file = fileOfKind("a volume");
        QCOMPARE(unmet(report(file), m_fixtures.call("volume_block")), "");
        QCOMPARE(run("report --expect layout=CHW " + file).status, 0);
        QCOMPARE(run("report --expect shape=48,768 --expect recipe=imagenet " + fileOfKind("patches")).status, 0);
    }

    void aStatedKindStands() {
        const QJsonObject json = report("--kind video " + fileOfKind("a batch"));
        QCOMPARE(unmet(json, QJsonObject{{"kind", "video"},
                                         {"kind_basis", "chosen"},
                                         {"axes", QJsonArray{"time", "channel", "height", "width"}}}),
                 "");
        QCOMPARE(report("--kind map " + fileOfKind("a label map")).value("kind").toString(), "map");
        QCOMPARE(report("--kind features " + fileOfKind("a volume")).value("axes")[0].toString(), "channel");
    }

    void aTiffsOwnAxesAreDeclared() {
        QCOMPARE(unmet(report(m_fixtures.text("few_slices_in_a_tiff")),
                       QJsonObject{{"kind", "volume"}, {"kind_basis", "declared"}}),
                 "");
    }

    void whatCannotBeStatedIsRefused() {
        const QString file = fileOfKind("a batch");
        QCOMPARE(flawInRefusal(run("report --kind movie " + file), {"movie", "video"}), "");
        QCOMPARE(flawInRefusal(run("report --axes NCTHW " + file), {file, "(4, 3, 96, 128)"}), "");
        QCOMPARE(flawInRefusal(run("report --axes a,b,c,d " + file), {"height"}), "");
        QCOMPARE(flawInRefusal(run("report --kind patches " + file), {file, "patches"}), "");
        QCOMPARE(flawInRefusal(run("report --box-format yolo " + file), {"yolo", "cxcywh"}), "");
        QCOMPARE(flawInRefusal(run("report --names none.txt " + file), {"none.txt"}), "");
        QCOMPARE(flawInRefusal(run("preview -o x.png --bands 0,1,3 " + file), {file, "channel 3"}), "");
        QCOMPARE(flawInRefusal(run("preview -o x.png --range 2,1 " + file), {"lower one first"}), "");
    }

    void scoresGiveTheirBestClassesAndIdsTheirCounts() {
        QCOMPARE(unmet(report(fileOfKind("logits")).value("top"), m_fixtures.call("best_classes")), "");
        QCOMPARE(missingWords(run("report " + fileOfKind("class ids")).out, {"count per id: 0: 1, 1: 1, 3: 2"}), "");
    }

    void thePreviewIsTheTrueImage_data() { addRows(m_fixtures.call("image_names")); }
    void thePreviewIsTheTrueImage() {
        QFETCH(QString, name);
        QVERIFY(run("preview -o out.png " + m_fixtures.text("image_arguments", {name})).status < 2);
        QCOMPARE(m_fixtures.text("difference_of_image", {name, "out.png"}), "");
    }

    void missingDataIsLeftClear() {
        const QString file = m_fixtures.text("holed_map");
        QCOMPARE(unmet(report(file), QJsonObject{{"no_data", 0}, {"white", 16383}}), "");
        QCOMPARE(run("preview -o out.png " + file).status, 0);
        QCOMPARE(m_fixtures.text("flaw_in_holed_map", {"out.png"}), "");
    }

    void aFarPlaneLeavesTheRestItsDetail() {
        QCOMPARE(run("preview -o out.png " + m_fixtures.text("saturated_map")).status, 0);
        QVERIFY(m_fixtures.call("levels_below_the_far_plane", {"out.png"}).toInt() > 200);
    }

    void flowIsAColourWheel() {
        QCOMPARE(run("preview -o out.png " + fileOfKind("flow")).status, 0);
        const QJsonArray strongChannels{QJsonArray{"r"}, QJsonArray{"g"}, QJsonArray{"g", "b"},
                                        QJsonArray{"r", "g", "b"}};
        QCOMPARE(unmet(m_fixtures.call("flow_colours", {"out.png"}), strongChannels), "");
    }

    void theBoxFormatIsNamed_data() { addRows(m_fixtures.call("formats")); }
    void theBoxFormatIsNamed() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("boxes_in_format", {name});
        QCOMPARE(unmet(report(made["file"].toString()).value("related")[0], made["related"]), "");
        QCOMPARE(flawInOverlay("--index 2 " + made["file"].toString(), "flaw_in_boxes"), "");
    }

    void boxesThatDoNotDecideHaveNoFormatUntilOneIsStated() {
        const QString file = m_fixtures.text("small_boxes");
        QVERIFY(report(file).value("related")[0]["format"].isNull());
        QCOMPARE(report("--box-format cxcywh " + file).value("related")[0]["format"].toString(), "cxcywh");
        QCOMPARE(report("--box-format xyxy " + file).value("findings")[0]["id"].toString(), "box-format");
    }

    void boxesAreTiedToTheirImages_data() { addRows(m_fixtures.call("layout_names")); }
    void boxesAreTiedToTheirImages() {
        QFETCH(QString, name);
        const QString file = m_fixtures.text("laid_out", {name});
        QCOMPARE(report(file).value("outcome").toString(), "clear");
        QCOMPARE(flawInOverlay("--index 2 " + file, "flaw_in_boxes"), "");
    }

    void oneMemberOfAListKeepsItsOwnBoxes() {
        QCOMPARE(flawInOverlay("--key images.2 " + m_fixtures.text("laid_out", {"lists"}), "flaw_in_boxes"), "");
    }

    void masksAreLaidOverTheirImages() {
        QCOMPARE(flawInOverlay("--index 1 " + m_fixtures.text("masked"), "flaw_in_masks"), "");
    }

    void anObjectsMaskHasTheColourOfItsBox() {
        QCOMPARE(flawInOverlay("--index 2 " + m_fixtures.text("with_instances"), "flaw_in_instances"), "");
    }

    void boxesThatFitWithYFirstAreSaidTo() {
        const QString hint = "x and y swapped";
        QVERIFY(run("report " + m_fixtures.text("with_y_first")).out.simplified().contains(hint));
        const Run tooLarge = run("report " + m_fixtures.text("with_doubled_boxes"));
        QCOMPARE(missingWords(tooLarge.out.simplified(), {"outside", "clip them"}), "");
        QVERIFY(!tooLarge.out.simplified().contains(hint));
    }

    void aScanThatStartsInNoiseIsNotRandomNumbers() {
        const QString arguments = "--kind volume " + m_fixtures.text("scan_in_noisy_air");
        QCOMPARE(report(arguments).value("kind").toString(), "volume");
        QVERIFY(!run("report " + arguments).out.contains("random init"));
        QVERIFY(run("report --kind volume " + m_fixtures.text("volume_of_noise")).out.contains("random init"));
    }

    void aHealthySampleIsClear_data() { addRows(m_fixtures.call("healthy_names")); }
    void aHealthySampleIsClear() {
        QFETCH(QString, name);
        const QJsonObject json = report(m_fixtures.text("healthy", {name}));
        QVERIFY2(json["outcome"] == "clear", qPrintable(json["verdict"].toString()));
    }

    void aKeyJudgesThatEntryAloneAndSaysSo() {
        const QString file = m_fixtures.text("with_nan_beside");
        QCOMPARE(run("report " + file).status, 1);
        const QJsonObject json = report("--key images " + file);
        QCOMPARE(json["outcome"].toString(), "clear");
        QVERIFY(stringsOf(json["unchecked"]).contains("entries"));
    }

    void aDamagedNeighbourIsNamedAndTheRestIsJudged() {
        for (const char* entry : {"batch_idx", "image_grid_thw", "images.3"}) {
            const Run judged = run("report " + m_fixtures.text("with_damaged", {entry}));
            QCOMPARE(judged.status, 0);
            QCOMPARE(missingWords(judged.out.simplified(), {QString(entry) + " cannot be read"}), "");
        }
    }

    void anExpectationHoldsForEveryMemberOfAList() {
        const QJsonObject json = report("--expect shape=3,96,128 " + m_fixtures.text("with_one_smaller"));
        QCOMPARE(unmet(json["mismatches"][0], QJsonObject{{"tensor", "images.2"}, {"got", "(3, 96, 120)"}}), "");
    }

    void centresThatOvershootAreStillCentres() {
        QCOMPARE(missingWords(run("report " + m_fixtures.text("overshooting_centres")).out, {"cxcywh"}), "");
    }

    void imagesForClipAreNoClip() {
        QCOMPARE(report(m_fixtures.text("named_for_clip")).value("kind").toString(), "photo");
    }

    void thePageNamesTheClassAndTheFileAsPlainText() {
        const QString file = m_fixtures.text("classified");
        for (const char* names : {"names.txt", "config.json"}) {
            QCOMPARE(run(QString("report --html page.html --names %1 %2").arg(names, file)).status, 0);
            QCOMPARE(missingWords(m_fixtures.read("page.html"), {"&lt;b&gt;bird&lt;/b&gt;, 0.jpg"}), "");
        }
    }

    void thePageDrawsTheBoxes() {
        QCOMPARE(run("report --html page.html " + m_fixtures.text("laid_out", {"lists"})).status, 0);
        QVERIFY(m_fixtures.call("page_shows_boxes", {"page.html"}).toBool());
    }
};

QTEST_GUILESS_MAIN(KindsTest)
#include "kinds_test.moc"
