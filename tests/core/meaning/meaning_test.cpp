#include "tests/support/tinspect.hpp"

#include <cmath>

using namespace ti::test;

class MeaningTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] QJsonObject report(const QString& arguments) const {
        return tinspect(m_fixtures, "report --json " + arguments).json();
    }

    QString previewAgainstThePhoto(const QString& file) {
        const Run run = tinspect(m_fixtures, "preview -o preview.png " + file);
        if (run.status != 0)
            return run.out + run.err;
        return m_fixtures.text("difference_from_photo", {"preview.png"});
    }

    [[nodiscard]] double logOddsOfOrder(const QString& file) const {
        const QJsonObject json = report(file);
        const double confidence = json["channel_order"]["confidence"].toDouble();
        return std::log(confidence / (1 - confidence));
    }

private slots:
    void theReportSaysWhatTheTensorIs_data() { addRows(m_fixtures.call("names")); }

    void theReportSaysWhatTheTensorIs() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        QCOMPARE(unmet(report(made["arguments"].toString()), made["report"]), "");
    }

    void aListedRecipeIsNamedAndUndone_data() { addRows(m_fixtures.call("recipe_names")); }

    void aListedRecipeIsNamedAndUndone() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make_recipe", {name});
        const QJsonObject json = report(made["file"].toString());
        QCOMPARE(unmet(json["recipe"], made["recipe"]), "");
        QCOMPARE(faultsOf(json), QStringList());
        QCOMPARE(json["imagenet_confidence"].toDouble() > 0.5, name == "imagenet" || name == "imagenet-bgr");
        QCOMPARE(previewAgainstThePhoto(made["file"].toString()), "");
    }

    void aRecipeSurvivesFloat16() {
        const QString file = m_fixtures.text("imagenet_in_float16");
        QCOMPARE(unmet(report(file).value("recipe"), QJsonObject{{"name", "imagenet"}, {"exact", true}}), "");
        QCOMPARE(previewAgainstThePhoto(file), "");
    }

    void anUnlistedRecipeIsMeasured() {
        const QJsonArray mean{90, 100, 110};
        const QJsonArray deviation{41, 52, 63};
        const QJsonObject json = report(m_fixtures.text("unlisted_recipe", {mean, deviation}));
        const QJsonValue recipe = json["recipe"];
        QCOMPARE(unmet(recipe, QJsonObject{{"name", "custom"}, {"exact", true}}), "");
        QCOMPARE(faultsOf(json), QStringList());
        for (int channel = 0; channel < 3; ++channel) {
            QVERIFY(std::abs(recipe["std"][channel].toDouble() - deviation[channel].toDouble()) < 1e-3);
            QVERIFY(std::abs(recipe["mean"][channel].toDouble() - mean[channel].toDouble()) <=
                    recipe["mean_within"].toDouble() + 1e-3);
        }
    }

    void theColourModelFavoursNeitherOrder() {
        for (const char* images : {"photo_batch", "faint_photos"}) {
            const double rgb = logOddsOfOrder(m_fixtures.text(images, {false}));
            const double bgr = logOddsOfOrder(m_fixtures.text(images, {true}));
            QVERIFY2(rgb > 0 && std::abs(rgb - bgr) < 1e-2, images);
        }
    }

    void framesOfOneSceneCountAsOneImage() {
        const double one = logOddsOfOrder(m_fixtures.text("frames_of_one_scene", {1}));
        const double six = logOddsOfOrder(m_fixtures.text("frames_of_one_scene", {6}));
        // Counted as two images or more, they would raise the odds by far more than this.
        QVERIFY2(one > 0 && std::abs(six / one - 1) < 0.05, qPrintable(QString("%1 against %2").arg(six).arg(one)));
    }

    void aShortClipIsNoSurerThanOneImage() {
        const double logOddsOf97Percent = std::log(0.97 / 0.03);
        QVERIFY(std::abs(logOddsOfOrder(m_fixtures.text("fast_pan"))) <= logOddsOf97Percent);
    }
};

QTEST_GUILESS_MAIN(MeaningTest)
#include "meaning_test.moc"
