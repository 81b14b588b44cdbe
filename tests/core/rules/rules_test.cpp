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
