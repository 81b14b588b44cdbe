#include "tests/support/tinspect.hpp"

using namespace ti::test;

class PreviewTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] Run preview(const QString& arguments) const {
        QFile::remove(m_fixtures / "out.png");
        return tinspect(m_fixtures, "preview -o out.png " + arguments);
    }

private slots:
    void thePreviewIsTheTrueImage_data() { addRows(m_fixtures.call("names")); }

    void thePreviewIsTheTrueImage() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        QCOMPARE(preview(made["arguments"].toString()).status, made["status"].toInt());
        QCOMPARE(m_fixtures.text("difference_of_preview", {name, "out.png"}), "");
    }

    void itSaysWhatItChanged() {
        const auto output = [this](const char* name) {
            return preview(m_fixtures.call("make", {name})["arguments"].toString()).out;
        };
        QCOMPARE(missingWords(output("scrambled-axes 0"),
                              {"out.png", "fault undone: scrambled axes", "ImageNet's mean and std are undone"}),
                 "");
        QCOMPARE(missingWords(output("likely BGR is swapped"), {"likely BGR"}), "");
    }

    void theDivergingMapRunsFromBlueToRed() {
        QCOMPARE(preview("--colour-map diverging " + m_fixtures.text("ramp")).status, 0);
        const QJsonValue blueness = m_fixtures.call("blue_minus_red_along_ramp", {"out.png"});
        QVERIFY(blueness[0].toInt() > 100);
        QVERIFY(std::abs(blueness[1].toInt()) < 5);
        QVERIFY(blueness[2].toInt() < -100);
    }

    void eachIdHasAColourOfItsOwn() {
        QCOMPARE(preview(m_fixtures.text("label_map")).status, 0);
        QCOMPARE(unmet(m_fixtures.call("colours_and_pairs_with_ids", {"out.png"}), QJsonArray{3, 3}), "");
    }
};

QTEST_GUILESS_MAIN(PreviewTest)
#include "preview_test.moc"
