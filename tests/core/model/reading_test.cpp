#include "core/base/error.hpp"
#include "core/inspector/inspector.hpp"
#include "tests/support/tinspect.hpp"

#include <QDir>

#include <thread>

using namespace ti::test;

/// What `tinspect model` makes of a model alone.
class ReadingTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    /// With one variable set. A model that cannot be run is still answered for.
    QString evidenceWith(const char* variable, const QByteArray& value, const QString& model) {
        QDir(m_fixtures / "cache").removeRecursively();
        qputenv(variable, value);
        const Run run = tinspect(m_fixtures, "model --json " + model);
        qunsetenv(variable);
        return run.status == 0 ? stringsOf(run.json()["evidence"]).join(' ') : run.err;
    }

private slots:
    void whatItExpectsIsWorkedOut_data() { addRows(m_fixtures.call("case_names")); }

    void whatItExpectsIsWorkedOut() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        const Run run = tinspect(m_fixtures, "model --json " + made["arguments"].toString());
        QCOMPARE(run.err, "");
        const QString evidence = stringsOf(run.json()["evidence"]).join(' ');
        QVERIFY2(unmet(run.json(), made["json"]).isEmpty(),
                 qPrintable(unmet(run.json(), made["json"]) + " " + evidence));
        for (const QString& words : stringsOf(made["words"]))
            QVERIFY2(evidence.contains(words), qPrintable(evidence));
    }

    void whatIsNoModelIsRefused_data() { addRows(m_fixtures.call("refused_names")); }

    void whatIsNoModelIsRefused() {
        QFETCH(QString, name);
        const QStringList words = stringsOf(m_fixtures.call("make_refused", {name}));
        QCOMPARE(flawInRefusal(tinspect(m_fixtures, "model " + words[0]), words), "");
    }

    void aModelIsNoTensor() {
        const QString model = m_fixtures.text("folded");
        QCOMPARE(flawInRefusal(tinspect(m_fixtures, "report " + model), {model, "--model"}), "");
    }

    void theCodeMakesItsInput_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QJsonArray>("truth");
        QTest::newRow("standardized") << "ONNX with a BatchNorm" << QJsonArray{"standardized", "rgb", false};
        QTest::newRow("BGR") << "BGR weights" << QJsonArray{"unit", "bgr", false};
        QTest::newRow("bytes") << "uint8, channels last" << QJsonArray{"pixels", "rgb", true};
        QTest::newRow("signed bytes") << "TFLite, int8" << QJsonArray{"signed", "rgb", true};
    }

    void theCodeMakesItsInput() {
        QFETCH(QString, name);
        QFETCH(QJsonArray, truth);
        const QString model = m_fixtures.text("code_case", {name});
        for (const QString dialect : {"numpy", "opencv"}) {
            QJsonArray arguments = truth;
            arguments.prepend(tinspect(m_fixtures, "model --json --dialect " + dialect + " " + model).json()["code"]);
            arguments.prepend(dialect);
            QCOMPARE(m_fixtures.text("flaw_in_code", arguments), "");
        }
    }

    void withNoRuntimeItSaysHowToGetOne() {
        QCOMPARE(missingWords(evidenceWith("TENSOR_INSPECTOR_PYTHON", "/no/python", m_fixtures.text("folded")),
                              {"The first layer", "pip install onnxruntime"}),
                 "");
    }

    void soItDoesForTflite() {
        const QString model = m_fixtures.text("silent_tflite");
        QCOMPARE(
            missingWords(evidenceWith("TENSOR_INSPECTOR_PYTHON", "/no/python", model), {"pip install ai-edge-litert"}),
            "");
    }

    void aModelThatHangsIsStopped() {
        QCOMPARE(missingWords(evidenceWith("TENSOR_INSPECTOR_MODEL_SECONDS", "1", m_fixtures.text("endless")),
                              {"stopped after 1 s"}),
                 "");
    }

    void aModelGetsLimitedMemory() {
        QCOMPARE(missingWords(evidenceWith("TENSOR_INSPECTOR_MODEL_MEGABYTES", "1000", m_fixtures.text("greedy")),
                              {"could not be run", "alloc"}),
                 "");
    }

    void aRunCanBeCancelled() {
        const ti::Path model = (m_fixtures / m_fixtures.text("endless")).toStdString();
        std::stop_source stop;
        std::jthread canceller;
        const auto cancelSoon = [&](double) {
            canceller = std::jthread([&] {
                QTest::qSleep(500);
                stop.request_stop();
            });
        };
        QVERIFY_THROWS_EXCEPTION(ti::Cancelled,
                                 static_cast<void>(ti::Inspector({stop.get_token(), cancelSoon}).openModel(model)));
    }

    void mutatedModelsAreReadOrRejected_data() { addRows(QJsonArray{"onnx", "tflite"}); }

    void mutatedModelsAreReadOrRejected() {
        QFETCH(QString, name);
        qputenv("TENSOR_INSPECTOR_PYTHON", "/no/python");
        const auto restore = qScopeGuard([] { qunsetenv("TENSOR_INSPECTOR_PYTHON"); });
        int rejected = 0;
        const int count = m_fixtures.call("mutated_models", {name}).toInt();
        for (int number = 0; number < count; ++number) {
            try {
                QVERIFY(ti::Inspector()
                            .openModel((m_fixtures / QString("mutated%1.%2").arg(number).arg(name)).toStdString())
                            ->input);
            } catch (const ti::InputError&) {
                ++rejected;
            }
        }
        QVERIFY(rejected > 0 && rejected < count);
    }
};

QTEST_MAIN(ReadingTest)
#include "reading_test.moc"
