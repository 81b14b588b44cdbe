#include "tests/support/tinspect.hpp"

#include <QJsonDocument>

using namespace ti::test;

class TrainingTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] QJsonObject check(const QString& file, const QString& contract) const {
        return tinspect(m_fixtures, "check --json " + file + " --contract " + contract).json();
    }

    QStringList brokenRules(const QString& name, const QString& contract) {
        return eachOf(check(m_fixtures.text("batch_named", {name}), contract).value("mismatches"), "key");
    }

    Run learn(const QString& examples) {
        QFile::remove(m_fixtures / "learnt.json");
        return tinspect(m_fixtures, "contract -o learnt.json " + m_fixtures.text("examples", {examples}));
    }

    [[nodiscard]] QJsonObject learntRules() const {
        return QJsonDocument::fromJson(m_fixtures.read("learnt.json"))["tensors"]["input"].toObject();
    }

private slots:
    void anAugmentedBatchMeetsItsRecipe_data() { addRows(m_fixtures.call("healthy_names")); }

    void anAugmentedBatchMeetsItsRecipe() {
        QFETCH(QString, name);
        QCOMPARE(brokenRules(name, m_fixtures.text("imagenet_contract")), QStringList());
    }

    void anotherRecipeFailsWithoutAGrid_data() { addRows(m_fixtures.call("broken_names")); }

    void anotherRecipeFailsWithoutAGrid() {
        QFETCH(QString, name);
        QCOMPARE(brokenRules(name, m_fixtures.text("imagenet_contract")), QStringList{"recipe"});
    }

    void aRecipeThatCannotBeToldIsUnchecked() {
        const QJsonObject result = check(m_fixtures.text("blank_batch"), m_fixtures.text("imagenet_contract"));
        QCOMPARE(eachOf(result["unchecked"], "key"), QStringList{"recipe"});
    }

    void augmentedExamplesGiveTheirRecipeAndOrder() {
        QCOMPARE(learn("erased batches").status, 0);
        QCOMPARE(unmet(learntRules(), QJsonObject{{"recipe", "imagenet"}, {"order", "rgb"}}), "");
        QCOMPARE(brokenRules("dark", "learnt.json"), QStringList());
        QCOMPARE(brokenRules("not standardized", "learnt.json"), QStringList{"recipe"});
    }

    void singleImagesShowTheirOrderTogether() {
        QCOMPARE(learn("single BGR images").status, 0);
        QCOMPARE(learntRules().value("order").toString(), "bgr");
        QCOMPARE(missingWords(learn("one blue image, many times").out, {"No order is set"}), "");
        QVERIFY(!learntRules().contains("order"));
    }

    void withNoKnownRecipeTheSpanIsLearnt() {
        QCOMPARE(missingWords(learn("no recipe").out, {"only the size of its values"}), "");
        QCOMPARE(learntRules().value("recipe")["min"].toDouble(), -5); // That of black.
    }

    void examplesWithTwoRecipesAreRefused() {
        QCOMPARE(flawInRefusal(learn("two recipes"), {"example2.npy", "is scaled differently"}), "");
    }

    void aContractPassesItsExamplesOrIsNotWritten() {
        QCOMPARE(learn("a no-data value").status, 0);
        const QString examples = m_fixtures.text("examples", {"a no-data value"});
        QCOMPARE(tinspect(m_fixtures, "check --contract learnt.json " + examples).status, 0);
        QCOMPARE(flawInRefusal(learn("a faulty one"), {"example1.npy", "without dividing by 255"}), "");
        QVERIFY(!QFile::exists(m_fixtures / "learnt.json"));
    }

    void theCodeForAMismatchLosesNothing_data() { addRows(m_fixtures.call("cast_names")); }

    void theCodeForAMismatchLosesNothing() {
        QFETCH(QString, name);
        const Run run = tinspect(m_fixtures, "report --json " + m_fixtures.text("make_cast", {name}));
        QCOMPARE(run.status, 1);
        QCOMPARE(m_fixtures.text("difference_after_cast", {name, run.json().value("action")["code"]}), "");
    }
};

QTEST_GUILESS_MAIN(TrainingTest)
#include "training_test.moc"
