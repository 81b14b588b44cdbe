#include "core/inspector/inspector.hpp"
#include "core/rules/binding.hpp"
#include "core/rules/file/contract_file.hpp"
#include "core/rules/rule_kind.hpp"
#include "tests/support/tinspect.hpp"

using namespace ti::test;

class RulesTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    /// Each as "tensor key", sorted.
    static QStringList rulesIn(const QJsonValue& list) {
        const QStringList tensors = eachOf(list, "tensor");
        const QStringList keys = eachOf(list, "key");
        QStringList rules;
        for (qsizetype at = 0; at < keys.size(); ++at)
            rules << tensors[at] + " " + keys[at];
        rules.sort();
        return rules;
    }

private slots:
    void everyRuleHasACase() {
        QStringList ids;
        ids << "missing";
        for (const ti::RuleKind& kind : ti::allRuleKinds())
            ids << std::string(kind.name).c_str();
        ids.sort();
        QCOMPARE(stringsOf(m_fixtures.call("covered")), ids);
    }

    void aRulePassesFailsOnceOrIsUnchecked_data() { addRows(m_fixtures.call("check_names")); }

    void aRulePassesFailsOnceOrIsUnchecked() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make_check", {name});
        const Run run = tinspect(m_fixtures, "check --json " + made["arguments"].toString());
        const QJsonObject result = run.json();
        const QStringList fails = stringsOf(made["fails"]);
        QCOMPARE(rulesIn(result["mismatches"]).join(", "), fails.join(", "));
        QCOMPARE(rulesIn(result["unchecked"]).join(", "), stringsOf(made["unchecked"]).join(", "));
        QCOMPARE(result["status"].toString(), fails.isEmpty() ? "pass" : "fail");
        QCOMPARE(run.status, fails.isEmpty() ? 0 : 1);
        if (made["got"].isString())
            QCOMPARE(missingWords(result["mismatches"][0]["got"].toString(), {made["got"].toString()}), "");
    }

    void aUsualSlipIsNamedAndMended_data() { addRows(m_fixtures.call("slip_names")); }

    void aUsualSlipIsNamedAndMended() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make_slip", {name});
        const QString entry = made["entry"].toString();
        const QJsonObject report = tinspect(m_fixtures, "report --json " + made["arguments"].toString()).json();
        QCOMPARE(report["mismatches"][0]["tensor"].toString(), entry);
        QCOMPARE(missingWords(report["mismatches"][0]["note"].toString(), {made["note"].toString()}), "");
        QCOMPARE(missingWords(report["action"]["text"].toString(), {"x is " + entry}), "");
        QCOMPARE(m_fixtures.text("difference_after_mending", {name, report["action"]["code"]}), "");
    }

    void otherUnknownIdsAreNoSlip() {
        const Run run = tinspect(m_fixtures, "check --json " + m_fixtures.text("ids_with_no_usual_slip"));
        QCOMPARE(eachOf(run.json().value("mismatches"), "note"), QStringList({"", "", "", ""}));
    }

    void aListHasOneResultForEachRuleThatPasses() {
        m_fixtures.call("make_check", {"every member meets its pattern"});
        const ti::Inspector inspector;
        const ti::Sample sample(inspector.open((m_fixtures / "input.npz").toStdString(), {}));
        const ti::Contract contract = ti::parseContract(m_fixtures.read("contract.json").toStdString());
        const ti::CheckResult result = inspector.check(sample, contract);
        QStringList lines;
        for (const ti::CheckRecord& record : result.coverage.records)
            lines << (record.tensor + " " + std::string(nameOf(record.check))).c_str();
        QCOMPARE(lines.filter(".*").size(), lines.size());
        QCOMPARE(lines.removeDuplicates(), 0);
        QCOMPARE(result.stats.size(), 1U);
        QCOMPARE(result.stats[0].channels[0].count, 2 * 128 * 96 + 112 * 80 + 128 * 128);
        QCOMPARE(ti::entryFor(contract, contract.tensors[0], sample), &sample.main());
    }

    void aBoxesRuleReadsItsOwnText() {
        for (const char* text : {"xyxy", "cxcywh, normalized", "xywh, of Images of cats.*"})
            QCOMPARE(ti::parseRule(ti::RuleKey::Boxes, text)->text(), text);
    }

    void anExpectationHoldsOrIsAMismatch_data() { addRows(m_fixtures.call("expectation_names")); }

    void anExpectationHoldsOrIsAMismatch() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make_expectation", {name});
        const Run run = tinspect(m_fixtures, "report --json " + made["arguments"].toString());
        QCOMPARE(unmet(run.json().value("mismatches"), made["mismatches"]), "");
        QCOMPARE(run.status, made["mismatches"].toArray().isEmpty() ? 0 : 1);
    }

    void theActionMeetsTheExpectation_data() { addRows(m_fixtures.call("actionable_names")); }

    void theActionMeetsTheExpectation() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make_expectation", {name});
        const QJsonObject report = tinspect(m_fixtures, "report --json " + made["arguments"].toString()).json();
        QCOMPARE(m_fixtures.text("difference_after_action", {name, report["action"]["code"]}), "");
    }

    void expectationsAndContractsAgree_data() { addRows(m_fixtures.call("agreement_names")); }

    void expectationsAndContractsAgree() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make_agreement", {name});
        const QString file = made["file"].toString();
        const QJsonValue expected =
            tinspect(m_fixtures, "report --json " + file + " --expect " + made["expect"].toString())
                .json()
                .value("mismatches");
        const QJsonValue checked =
            tinspect(m_fixtures, "check --json " + file + " --contract " + made["contract"].toString())
                .json()
                .value("mismatches");
        QCOMPARE(eachOf(expected, "key"), stringsOf(made["fails"]));
        for (const char* key : {"key", "expected", "got", "note"})
            QCOMPARE(eachOf(checked, key), eachOf(expected, key));
    }

    void aLikelyOrderIsNoMismatch() {
        const QString file = m_fixtures.text("likely_but_not_firmly_bgr");
        const Run run = tinspect(m_fixtures, "report --json --expect order=rgb " + file);
        QCOMPARE(run.json().value("channel_order")["value"].toString(), "bgr");
        QCOMPARE(run.status, 0);
        QCOMPARE(stringsOf(run.json().value("unchecked")), QStringList({"model", "order"}));
    }

    void aStatedOrderCountsForExpectationsAndContracts() {
        const QString file = m_fixtures.text("likely_but_not_firmly_bgr");
        for (const QString& wish : {QString("--expect order=rgb"), "--contract " + m_fixtures.text("rgb_contract")}) {
            const Run run = tinspect(m_fixtures, "report --json --order bgr " + wish + " " + file);
            QCOMPARE(eachOf(run.json().value("mismatches"), "key"), {"order"});
            QCOMPARE(run.status, 1);
        }
    }

    void theSchemaFollowsTheTable() {
        QFile schema(TI_ROOT "/resources/contract.schema.json");
        QVERIFY(schema.open(QIODevice::ReadOnly));
        QVERIFY2(schema.readAll().toStdString() == ti::contractSchema(), "run: cmake --build build --target schema");
    }

    // This code needs JAX or a GPU, so it is read and not run.
    void theActionConvertsOrMoves() {
        for (const auto& [name, call] :
             {std::pair{"another backend", "jnp.asarray(x)"}, std::pair{"another device", "x.cpu()"}}) {
            const QJsonValue made = m_fixtures.call("make_expectation", {name});
            const QJsonObject report = tinspect(m_fixtures, "report --json " + made["arguments"].toString()).json();
            QCOMPARE(missingWords(report["action"]["code"].toString(), {call}), "");
        }
    }
};

QTEST_GUILESS_MAIN(RulesTest)
#include "rules_test.moc"
