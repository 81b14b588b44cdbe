#include "tests/support/tinspect.hpp"
#include <QRegularExpression>

using namespace ti::test;

class HealthyTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] Run report(const QString& arguments) const {
        return tinspect(m_fixtures, "report --json " + arguments);
    }

private slots:
    void healthyInputRaisesNoAlarm_data() { addRows(m_fixtures.call("healthy_names")); }

    void healthyInputRaisesNoAlarm() {
        QFETCH(QString, name);
        const Run run = report(m_fixtures.text("healthy", {name}));
        QCOMPARE(faultsOf(run.json()), QStringList());
        QCOMPARE(run.status, 0);
    }

    void healthyInputIsClear_data() { addRows(m_fixtures.call("clear_names")); }

    void healthyInputIsClear() {
        QFETCH(QString, name);
        const QJsonObject json = report(m_fixtures.text("healthy", {name})).json();

        QVERIFY2(json["outcome"] == "clear", qPrintable(json["verdict"].toString()));
    }

    void theActionLeavesOtherDataAsItIs_data() { addRows(m_fixtures.call("left_alone_names")); }

    void theActionLeavesOtherDataAsItIs() {
        QFETCH(QString, name);
        const QJsonObject json = report(m_fixtures.text("left_alone", {name})).json();
        QCOMPARE(json["outcome"].toString(), "clear");
        QCOMPARE(m_fixtures.text("change_by_action", {name, json["action"]["code"]}), "");
    }

    void aFewAmongThousandsOfTilesAreChanceAndManyAreAFault() {
        const QJsonObject few = report(m_fixtures.text("tiles_with_scrambled", {3, 32})).json();
        QVERIFY(findingOf(few, "scrambled-axes").value("routine").toBool());
        QCOMPARE(faultsOf(few), QStringList());
        QVERIFY(faultsOf(report(m_fixtures.text("tiles_with_scrambled", {200, 32})).json()).contains("scrambled-axes"));
    }

    void aFewAmongThousandsOfLargeImagesAreAFault() {
        QVERIFY(faultsOf(report(m_fixtures.text("tiles_with_scrambled", {3, 72})).json()).contains("scrambled-axes"));
    }

    void aDegenerateTensorGetsNoNonsense_data() { addRows(m_fixtures.call("degenerate_names")); }

    void aDegenerateTensorGetsNoNonsense() {
        QFETCH(QString, name);
        const QString file = m_fixtures.text("degenerate", {name});
        for (const char* target : {"display", "training"}) {
            const QJsonObject json = report(file + " --target " + target).json();
            const QString words = eachOf(json["findings"], "message").join(' ') + json["action"]["code"].toString();
            QVERIFY2(!words.contains(QRegularExpression(R"(\b(nan|inf)\b|[-+] -)")), qPrintable(words));
            QCOMPARE(faultsOf(json), QStringList());
        }
    }

    void whatWasNotCheckedIsListed() {
        const QString batch = m_fixtures.text("plain_batch");
        QCOMPARE(stringsOf(report(batch).json().value("unchecked")), QStringList({"model", "order"}));
        QCOMPARE(stringsOf(report(batch + " --order rgb --expect recipe=imagenet").json().value("unchecked")),
                 QStringList());
        QCOMPARE(missingWords(tinspect(m_fixtures, "report " + batch).out,
                              {"outcome: clear", "not checked: what your model expects"}),
                 "");
    }

    void oneImageIsNeverSureOfItsOrder() {
        const Run run = report(m_fixtures.text("one_blue_photo") + " --expect order=rgb");
        const QJsonValue order = run.json().value("channel_order");
        QCOMPARE(order["value"].toString(), "bgr");
        QVERIFY(order["confidence"].toDouble() <= 0.97);
        QCOMPARE(run.status, 0);
    }

    void aPlainBatchOfAStatedOrderHasNoRiskEither() {
        const QJsonObject json = report(m_fixtures.text("plain_batch") + " --order rgb").json();
        QCOMPARE(eachOf(json["findings"], "id"), QStringList());
    }
};

QTEST_GUILESS_MAIN(HealthyTest)
#include "healthy_test.moc"
