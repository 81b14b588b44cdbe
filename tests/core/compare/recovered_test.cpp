#include "tests/support/tinspect.hpp"

using namespace ti::test;

// tests/frameworks runs the torchvision programs.
class RecoveredTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    void verifyProgram(const QString& maker, const QString& judge, const QString& name) {
        const QJsonObject comparison = tinspect(m_fixtures, "compare --json " + m_fixtures.text(maker, {name})).json();
        const QString code = comparison["pipeline"]["opencv"].toString();
        QVERIFY2(!code.isEmpty(), qPrintable(comparison["summary"].toString()));
        const QString difference = m_fixtures.text(judge, {name, code});
        QVERIFY2(difference.isEmpty(), qPrintable(difference + "\n" + code));
    }

private slots:
    void theProgramSuitsAPhotoOfAnotherShape_data() { addRows(m_fixtures.call("pipeline_names")); }

    void theProgramSuitsAPhotoOfAnotherShape() {
        QFETCH(QString, name);
        verifyProgram("make_pipeline", "difference_on_two_photos", name);
    }

    void theCppProgramsSuitAPhotoOfAnotherShape() {
        QJsonObject programs;
        for (const auto& name : m_fixtures.call("cpp_pipeline_names").toArray()) {
            const QString files = m_fixtures.text("make_pipeline", {name});
            const QJsonObject comparison = tinspect(m_fixtures, "compare --json --dialect opencv " + files).json();
            programs[name.toString()] = comparison["pipeline"]["cpp"];
        }
        QCOMPARE(m_fixtures.text("difference_of_cpp_programs", {programs}), "");
    }

    void theProgramReadsTheFileAsTheLibraryDoes_data() { addRows(m_fixtures.call("source_names")); }

    void theProgramReadsTheFileAsTheLibraryDoes() {
        QFETCH(QString, name);
        verifyProgram("make_source", "difference_from_source", name);
    }
};

QTEST_GUILESS_MAIN(RecoveredTest)
#include "recovered_test.moc"
