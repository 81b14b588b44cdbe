#include "tests/support/tinspect.hpp"

using namespace ti::test;

class ActionsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    [[nodiscard]] QString codeFor(const QString& arguments) const {
        const QJsonObject report = tinspect(m_fixtures, "report --json " + arguments).json();
        return report["action"]["code"].toString();
    }

private slots:
    void theActionGivesWhatTheTargetNeeds_data() { addRows(m_fixtures.call("names")); }

    void theActionGivesWhatTheTargetNeeds() {
        QFETCH(QString, name);
        const QString code = codeFor(m_fixtures.text("arguments", {name}));
        QVERIFY(!code.isEmpty());
        QCOMPARE(m_fixtures.text("difference_after_action", {name, code}), "");
    }

    void theTextShowsTheCodeOfTheJson() {
        const QString arguments = m_fixtures.text("arguments", {"pixels for training"});
        const QString text = tinspect(m_fixtures, "report " + arguments).out;
        QCOMPARE(missingWords(text.section("\nnext:", 1), codeFor(arguments).split('\n')), "");
    }

    // tests/frameworks and tests/python run the other dialects with the real libraries.
    void theDialectIsTheBackendsUnlessChosen_data() {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("word");
        QTest::newRow("a NumPy array") << "np"
                                       << ""
                                       << " np.";
        QTest::newRow("a torch tensor") << "pt"
                                        << ""
                                        << "torch.";
        QTest::newRow("a JAX array") << "flax"
                                     << ""
                                     << "jnp.";
        QTest::newRow("numpy") << "pt"
                               << "--dialect numpy"
                               << " np.";
        QTest::newRow("torch") << "np"
                               << "--dialect torch"
                               << "torch.";
        QTest::newRow("jax") << "np"
                             << "--dialect jax"
                             << "jnp.";
        QTest::newRow("opencv") << "np"
                                << "--dialect opencv"
                                << "cv::";
    }

    void theDialectIsTheBackendsUnlessChosen() {
        QFETCH(QString, backend);
        QFETCH(QString, options);
        QFETCH(QString, word);
        const QString code = codeFor(m_fixtures.text("planes_of", {backend}) + " --target display " + options);
        for (const QString library : {" np.", "torch.", "jnp.", "cv::"})
            QVERIFY2(code.contains(library) == (library == word), qPrintable(code));
    }
};

QTEST_GUILESS_MAIN(ActionsTest)
#include "actions_test.moc"
