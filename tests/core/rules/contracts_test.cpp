#include "core/rules/file/contract_file.hpp"
#include "tests/support/tinspect.hpp"

#include <QJsonDocument>

#include <ctime>

using namespace ti::test;

class ContractsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] Run write(const QString& arguments) const {
        QFile::remove(m_fixtures / "made.json");
        return tinspect(m_fixtures, "contract -o made.json " + arguments);
    }

    [[nodiscard]] QJsonObject read(const QString& name) const {
        return QJsonDocument::fromJson(m_fixtures.read(name)).object();
    }

    /// With null for each rule that a tensor lacks, so that a case can expect that.
    static QJsonObject withAbsentRules(QJsonObject contract) {
        QJsonObject tensors = contract["tensors"].toObject();
        for (const QString& name : tensors.keys()) {
            QJsonObject rules = tensors[name].toObject();
            for (const std::string& key : ti::ruleNamesFor(ti::UsedIn::Contracts))
                if (!rules.contains(key.c_str()))
                    rules[key.c_str()] = QJsonValue::Null;
            tensors[name] = rules;
        }
        contract["tensors"] = tensors;
        return contract;
    }

    QStringList brokenRules(const QString& fixture, const QString& contract) {
        const Run run = tinspect(m_fixtures, "check --json " + m_fixtures.text(fixture) + " --contract " + contract);
        return eachOf(run.json().value("mismatches"), "key");
    }

private slots:
    void aContractIsLearntImportedOrPreset_data() { addRows(m_fixtures.call("made_names")); }

    void aContractIsLearntImportedOrPreset() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        QCOMPARE(write(made["arguments"].toString()).status, 0);
        const QJsonObject contract = withAbsentRules(read("made.json"));
        QCOMPARE(unmet(contract, QJsonObject{{"version", 1}, {"tensors", made["tensors"]}}), "");
        QCOMPARE(contract["tensors"].toObject().keys(), made["tensors"].toObject().keys());
        QCOMPARE(m_fixtures.text("schema_errors", {"made.json"}), "");
    }

    void aLearntContractPassesItsExamples_data() { addRows(m_fixtures.call("learnt_names")); }

    void aLearntContractPassesItsExamples() {
        QFETCH(QString, name);
        QCOMPARE(write(m_fixtures.call("make", {name})["arguments"].toString()).status, 0);
        const Run run = tinspect(m_fixtures, "check --contract made.json " + m_fixtures.text("examples", {name}));
        QVERIFY2(run.status == 0, qPrintable(run.out + run.err));
    }

    void aLearntContractPassesOtherImagesButNoOtherRecipe() {
        QCOMPARE(write(m_fixtures.text("good_batch")).status, 0);
        QCOMPARE(brokenRules("dark_other_image", "made.json"), QStringList());
        QCOMPARE(brokenRules("unstandardized_image", "made.json"), QStringList{"recipe"});
    }

    void aLearntDetectionContractPassesOtherCountsButNoOtherFormat_data() {
        addRows(m_fixtures.call("detector_names"));
    }

    void aLearntDetectionContractPassesOtherCountsButNoOtherFormat() {
        QFETCH(QString, name);
        const QJsonValue files = m_fixtures.call("detection_files", {name});
        QCOMPARE(write(files["example"].toString()).status, 0);
        const Run later = tinspect(m_fixtures, "check --contract made.json " + files["later"].toString());
        QVERIFY2(later.status == 0, qPrintable(later.out + later.err));
        const Run broken = tinspect(m_fixtures, "check --json --contract made.json " + files["broken"].toString());
        QCOMPARE(eachOf(broken.json().value("mismatches"), "key").value(0), "boxes");
    }

    void aLearntContractLeavesFreeWhatALoaderVaries_data() { addRows(m_fixtures.call("loader_names")); }

    void aLearntContractLeavesFreeWhatALoaderVaries() {
        QFETCH(QString, name);
        const QJsonValue files = m_fixtures.call("loader_files", {name});
        QCOMPARE(write(files["example"].toString()).status, 0);
        const Run later = tinspect(m_fixtures, "check --contract made.json " + files["later"].toString());
        QVERIFY2(later.status == 0, qPrintable(later.out + later.err));
        if (const QString broken = files["broken"].toString(); !broken.isEmpty())
            QCOMPARE(tinspect(m_fixtures, "check --contract made.json " + broken).status, 1);
    }

    void examplesOfTwoRanksGiveNoContract() {
        const QString odd = m_fixtures.text("image_without_batch_axis");
        QCOMPARE(flawInRefusal(write(m_fixtures.text("good_batch") + " " + odd), {odd, "(3, 96, 128)"}), "");
        QVERIFY(!QFile::exists(m_fixtures / "made.json"));
    }

    void anImportListsTheKeysThatItLeft() {
        const Run run = write(m_fixtures.call("make", {"CLIP's defaults"})["arguments"].toString());
        QCOMPARE(missingWords(run.out, {"not applied: resample."}), "");
    }

    void anImportSaysWhatItLeavesUnchecked() {
        for (const auto& [name, words] : {std::pair{"an unknown class", "FutureImageProcessor is not known"},
                                          std::pair{"rows of patches", "size and channel order are unchecked"},
                                          std::pair{"images that come rescaled", "No recipe is set"}})
            QCOMPARE(missingWords(write(m_fixtures.call("make", {name})["arguments"].toString()).out, {words}), "");
    }

    void aConfigServesAsAContract() {
        const QString config = m_fixtures.call("make", {"own constants"})["arguments"].toString();
        QCOMPARE(brokenRules("good_batch", config), QStringList{"recipe"});
    }

    void theStoredContractMeetsTheSchemaAndIsRewrittenWhole() {
        const QString stored = m_fixtures.text("stored_contract");
        QCOMPARE(m_fixtures.text("schema_errors", {stored}), "");
        QCOMPARE(write(stored).status, 0);
        QCOMPARE(unmet(read("made.json"), read(stored)), "");
    }

    void anotherEncodingIsNamedAsTheCause() {
        for (const char* encoding : {"utf-16", "utf-16-be"})
            QCOMPARE(flawInRefusal(write(m_fixtures.text("stored_contract_in", {encoding})), {"save it as UTF-8"}), "");
    }

    void aFileFromWindowsReadsTheSame() {
        QCOMPARE(write(m_fixtures.text("stored_contract")).status, 0);
        const QByteArray plain = m_fixtures.read("made.json");
        QCOMPARE(write(m_fixtures.text("stored_contract_in", {"utf-8-sig"})).status, 0);
        QCOMPARE(m_fixtures.read("made.json"), plain);
    }

    void readingAContractTakesLinearTime() {
        const auto ticksFor = [&](int pairs) {
            const QByteArray text = m_fixtures.read(m_fixtures.text("contract_of_masked_pairs", {pairs}));
            const std::clock_t start = std::clock();
            const ti::Contract contract = ti::parseContract(text.toStdString());
            return contract.tensors.empty() ? 0 : std::clock() - start;
        };
        // Twenty times the tensors would take 400 times as long if each were looked up among the others.
        const std::clock_t few = ticksFor(1000);
        QVERIFY(ticksFor(20000) < 80 * few);
    }

    void aWrongContractIsRefusedWithTheCause_data() { addRows(m_fixtures.call("wrong_names")); }

    void aWrongContractIsRefusedWithTheCause() {
        QFETCH(QString, name);
        const QString cause = m_fixtures.text("make_wrong", {name});
        const Run run = tinspect(m_fixtures, "check --contract wrong.json " + m_fixtures.text("good_batch"));
        QCOMPARE(flawInRefusal(run, {"wrong.json", cause}), "");
    }
};

QTEST_GUILESS_MAIN(ContractsTest)
#include "contracts_test.moc"
