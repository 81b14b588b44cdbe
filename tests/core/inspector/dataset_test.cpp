#include "core/inspector/inspector.hpp"
#include "tests/support/tinspect.hpp"

using namespace ti;
using namespace ti::test;

/// Audits of datasets with labels.
class DatasetTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    QJsonObject audited(const QString& arguments) { return tinspect(m_fixtures, "audit --json " + arguments).json(); }
    Path pathTo(const QString& fixture) { return (m_fixtures / m_fixtures.text(fixture)).toStdString(); }

private slots:
    void aHealthyDatasetIsClearAndCountedExactly_data() { addRows(m_fixtures.call("layout_names")); }

    void aHealthyDatasetIsClearAndCountedExactly() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("healthy", {name});
        const QJsonObject json = audited(made["path"].toString());
        QCOMPARE(eachOf(json["findings"], "message"), QStringList());
        QCOMPARE(unmet(json, made["json"]), "");
    }

    void aDefectIsNamedAloneWithItsPlace_data() { addRows(m_fixtures.call("defect_names")); }

    void aDefectIsNamedAloneWithItsPlace() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("defective", {name});
        const Run run = tinspect(m_fixtures, "audit --json " + made["path"].toString());
        QCOMPARE(eachOf(run.json()["findings"], "id"), QStringList{made["id"].toString()});
        QCOMPARE(unmet(run.json()["findings"][0]["cases"][0], made["case"]), "");
        QCOMPARE(run.json()["outcome"], made["outcome"]);
        QCOMPARE(run.status, made["outcome"] == "fault" ? 1 : 0);
        QCOMPARE(m_fixtures.call("checksum", {made["path"]}), made["checksum"]);
    }

    void boundsComeFromPolygonsAndRunLengths() {
        for (const char* name :
             {"COCO with only polygons", "COCO with only run lengths", "COCO with packed run lengths"}) {
            const QString path = m_fixtures / m_fixtures.call("healthy", {name})["path"].toString();
            QCOMPARE(readDataset(path.toStdString(), {}).items[1].objects[0].numbers,
                     (std::array<float, 4>{5, 6, 56, 44}));
        }
    }

    void copiesSurviveAnEdit_data() { addRows(m_fixtures.call("edit_names")); }

    void copiesSurviveAnEdit() {
        QFETCH(QString, name);
        const QJsonValue cases = findingOf(audited(m_fixtures.text("copies", {name})), "split-leak")["cases"];
        QVERIFY(cases.toArray().size() >= 37); // Of 40.
        QCOMPARE(eachOf(cases, "image").replaceInStrings("val/", "train/"), eachOf(cases, "original"));
    }

    void lookalikesAreNoCopies_data() { addRows(m_fixtures.call("lookalike_names")); }

    void lookalikesAreNoCopies() {
        QFETCH(QString, name);
        QCOMPARE(eachOf(audited(m_fixtures.text("lookalikes", {name}))["findings"], "id"), QStringList());
    }

    void onlyTheLaterCopyIsToBeRemoved() {
        QCOMPARE(stringsOf(findingOf(audited(m_fixtures.text("garden")), "split-leak")["remove"]),
                 QStringList{"images/val/copy.jpg"});
        const QJsonObject leak = findingOf(audited(m_fixtures.text("one_folder_for_both_splits")), "split-leak");
        QCOMPARE(leak["cases"].toArray().size(), 12);
        QCOMPARE(stringsOf(leak["remove"]), QStringList());
    }

    void noRemovalLosesData_data() { addRows(m_fixtures.call("removal_names")); }

    void noRemovalLosesData() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("removal", {name});
        QStringList files;
        for (const QJsonValue finding : audited(made["path"].toString()).value("findings").toArray())
            files << stringsOf(finding["remove"]);
        QCOMPARE(files, stringsOf(made["files"]));
    }

    void aClassMayBeCalledMaskOrTrain() {
        const QJsonObject json = audited(m_fixtures.text("class_named_like_a_role"));
        QCOMPARE(eachOf(json["classes"], "name"), (QStringList{"mask", "no_mask", "train"}));
    }

    void captionsAreNoLabelsAndAreMentioned() {
        const QJsonObject json = audited(m_fixtures.text("captioned"));
        QCOMPARE(unmet(json, QJsonObject{{"layout", "plain"}, {"outcome", "clear"}}), "");
        QCOMPARE(missingWords(stringsOf(json["notes"]).join(' '), {"18 text files"}), "");
    }

    void theColoursOfMasksAreTheirClasses() {
        QCOMPARE(eachOf(audited(m_fixtures.text("masks_of_colours"))["classes"], "name"),
                 (QStringList{"#000000", "#008000", "#800000", "#808000"}));
    }

    void oneCocoFileIsOneSplit() {
        const QString root = m_fixtures.call("healthy", {"COCO"})["path"].toString();
        QCOMPARE(audited(root + "annotations/instances_val.json")["splits"].toObject(), (QJsonObject{{"val", 6}}));
    }

    void anEmptyCocoFileIsNamed() {
        const QString root = m_fixtures.call("healthy", {"COCO"})["path"].toString();
        m_fixtures.write(root + "annotations/instances_val.json", "");
        QCOMPARE(stringsOf(findingOf(audited(root), "bad-label")["files"]),
                 QStringList{"annotations/instances_val.json"});
    }

    void anIgnoredFindingIsListedAndPasses() {
        const Run run = tinspect(m_fixtures, "audit --json --ignore split-leak " + m_fixtures.text("garden"));
        QCOMPARE(run.json()["outcome"], "suspect");
        QVERIFY(findingOf(run.json(), "split-leak")["ignored"].toBool());
        QCOMPARE(run.status, 0);
    }

    void theTextAndThePageNameTheFilesAndKeepNamesAsText() {
        const Run run = tinspect(m_fixtures, "audit --html page.html " + m_fixtures.text("garden"));
        const QStringList places{"images/val/copy.jpg and images/train/im01.jpg: flipped", "labels/train/im04.txt:3"};
        QCOMPARE(missingWords(run.out, places), "");
        const QString page = m_fixtures.read("page.html");
        QCOMPARE(missingWords(page, places + QStringList{"&lt;b&gt;", "data:image/png"}), "");
        QVERIFY(!page.contains("<b>"));
    }

    void whatIsNoDatasetIsRefused() {
        QVERIFY(QDir(m_fixtures / "").mkdir("empty"));
        m_fixtures.write("empty/notes.txt", "none");
        m_fixtures.write("empty/stale.yaml", "train: gone\nnames: [a]");
        for (const auto& [path, cause] : {std::pair{"empty", "no tensors or images"},
                                          {"gone", "no such folder"},
                                          {"empty/notes.txt", "not a folder"},
                                          {"empty/stale.yaml", "training images are not there"}})
            QCOMPARE(flawInRefusal(tinspect(m_fixtures, QString("audit ") + path), {path, cause}), "");
    }

    void theLabelsAreReportedBeforeAnyImageIsRead() {
        const QString path = m_fixtures / m_fixtures.call("defective", {"decimal commas"})["path"].toString();
        std::shared_ptr<const Audit> first;
        const auto keepFirst = [&](const std::shared_ptr<const Audit>& partial) { first = first ? first : partial; };
        QVERIFY(Inspector().audit(path.toStdString(), {.onPartial = keepFirst}, nullptr)->isComplete);
        QCOMPARE(first->examined, 0);
        QVERIFY(first->find(FindingId::BadLabel) != nullptr);
    }

    void itStopsPartWay() {
        std::stop_source stop;
        const auto stopAtHalf = [&](double share) {
            if (share > 0.5)
                stop.request_stop();
        };
        const Inspector inspector({stop.get_token(), stopAtHalf});
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(inspector.audit(pathTo("garden"), {}, nullptr)));
    }
};

QTEST_GUILESS_MAIN(DatasetTest)
#include "dataset_test.moc"
