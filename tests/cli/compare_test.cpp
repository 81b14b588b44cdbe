#include "tests/support/tinspect.hpp"

using namespace ti::test;

class CompareTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    Run compare(const QString& name, const QString& options = {}) {
        return tinspect(m_fixtures,
                        "compare " + m_fixtures.call("make", {name})["arguments"].toString() + " " + options);
    }

private slots:
    void theJsonFollowsTheOptions_data() { addRows(m_fixtures.call("names")); }

    void theJsonFollowsTheOptions() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        const Run run = tinspect(m_fixtures, "compare --json " + made["arguments"].toString());
        QCOMPARE(unmet(run.json(), made["json"]), "");
        QCOMPARE(run.status, made["status"].toInt());
    }

    void theTextHasTheVerdictTheCausesAndOneAction() {
        const QString text = compare("the metrics").out;
        QVERIFY2(text.startsWith("explained: "), qPrintable(text));
        QCOMPARE(text.count("\nnext:"), 1);

        const QJsonObject json = compare("the metrics", "--json --with-text").json();
        QCOMPARE(json["text"].toString(), text);
        QCOMPARE(missingWords(json["summary"].toString(), {"channels"}), "");
        QCOMPARE(missingWords(text, {json["summary"].toString(), "channel-order", "PSNR", "SSIM"}), "");
    }

    void anEntryThatOneSideLacksIsNamed() {
        QCOMPARE(missingWords(compare("containers go by name").out, {"z: only in A"}), "");
    }

    void theActionTakesADialect() {
        const QJsonObject json = compare("the metrics", "--json --dialect torch").json();
        QCOMPARE(missingWords(json["action"]["code"].toString(), {".flip("}), "");
    }

    void thePageHoldsTheCausesAndImages() {
        QCOMPARE(compare("the metrics", "--html page.html").status, 1);
        const QString page = m_fixtures.read("page.html");
        QCOMPARE(missingWords(page, {"explained", "channel-order"}), "");
        QVERIFY(page.count("data:image/png") >= 2);
    }
};

QTEST_GUILESS_MAIN(CompareTest)
#include "compare_test.moc"
