#include "core/base/error.hpp"
#include "core/inspector/inspector.hpp"
#include "core/model/run/runner.hpp"
#include "core/render/contact_sheet.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/html/html.hpp"
#include "core/report/json/json.hpp"
#include "core/report/layers/layers_text.hpp"
#include "core/report/trace/trace_text.hpp"
#include "core/rules/file/contract_file.hpp"
#include "tests/core/inspector/random_input.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

using namespace ti;
using namespace ti::test;

namespace {

bool isJson(const std::string& text) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(text)).isObject();
}

/// For the use cases that may refuse their input. Any other exception is a bug.
void allowingRejection(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        QVERIFY(*error.what() != '\0');
    }
}

/// A model whose outputs have any shape, which may be another for each input.
class RandomRunner : public Runner {
public:
    RandomRunner(RandomInput& random, int seed)
        : Runner({.shape = {1, 3, 16, 16}}), m_random(random), m_firstSeed(8 * seed) {}

    [[nodiscard]] bool seesInside() const override { return false; }

    [[nodiscard]] std::vector<Tensor> run(const Tensor& /*input*/, Watched /*watched*/,
                                          const Control& /*control*/) override {
        return {valuesOf(m_random, m_random.below(8) == 0 ? m_random.anyShape() : m_usual)};
    }

    /// Any two of these models have most of their layers in common.
    [[nodiscard]] LayerValues runLayers(const Tensor& /*input*/, const Control& /*control*/) override {
        constexpr auto kOperators = std::to_array({"Conv", "Relu", "Add", "Concat", "Softmax", "MaxPool", "Pad"});
        LayerValues run{.input = "0"};
        for (int number = 1; number <= 6; ++number) {
            RandomInput common(m_firstSeed + number);
            RandomInput& random = m_random.below(6) == 0 ? m_random : common;
            const std::string name = std::to_string(number);
            run.graph.nodes.push_back(
                {random.oneOf(kOperators), {std::to_string(number - 1), std::to_string(random.below(number))}, {name}});
            run.graph.outputs = {name};
            const Tensor values = valuesOf(random, random.anyShape());
            run.values[name] = {values, random.oneOf(std::array{DType::Float32, DType::Float16})};
        }
        return run;
    }

private:
    static Tensor valuesOf(RandomInput& random, const Shape& shape) {
        const SourcePtr source =
            tensorsIn(Inspector::openInput({{random.array("", shape, DType::Float32)}, "{}"}, "output"));
        const std::vector<double> values = source->load(source->choose()).values();
        return Tensor::ofFloats({values.begin(), values.end()}, shape);
    }

    RandomInput& m_random;
    unsigned m_firstSeed;
    Shape m_usual = m_random.anyShape();
};

QJsonObject stepOf(const LiveArray& array, int number, RandomInput& random) {
    QJsonArray shape;
    for (const Index size : array.shape)
        shape.append(static_cast<qint64>(size));
    const QJsonObject site{{"file", "a.py"}, {"line", number + 1}, {"code", "x = f(x)"},
                           {"function", ""}, {"excerpt_line", 1},  {"excerpt", QJsonArray()}};
    return {{"name", "x"},
            {"role", random.oneOf(std::array{"line", "reader", "transform", "batch", "arrival"})},
            {"site", site},
            {"written", QJsonValue()},
            {"inputs", number > 0 ? QJsonArray{number - 1} : QJsonArray()},
            {"variable", "x"},
            {"input_variable", "x"},
            {"order", random.oneOf(std::array{"", "rgb", "bgr"})},
            {"library", ""},
            {"model", QJsonValue()},
            {"shape", shape},
            {"dtype", QString::fromUtf8(nameOf(array.encoding.dtype))}};
}

/// Each array is made from the one before it.
LiveArrays asTrace(LiveArrays live, RandomInput& random) {
    std::erase_if(live.arrays,
                  [](const LiveArray& array) { return array.shape.size() < 2 || elementCount(array.shape) == 0; });
    QJsonArray steps;
    for (LiveArray& array : live.arrays) {
        array.name = Recording::keyOf(steps.size());
        steps.append(stepOf(array, static_cast<int>(steps.size()), random));
    }
    const QJsonObject record{{"version", 1},          {"name", "a.py"},         {"ending", QJsonValue()},
                             {"notes", QJsonArray()}, {"models", QJsonArray()}, {"steps", steps}};
    const QString text = QJsonDocument(record).toJson();
    live.metadata = QJsonDocument(QJsonObject{{"tensor_inspector_trace", text}}).toJson().toStdString();
    return live;
}

} // namespace

/// Whatever an array holds, every use case gives an answer or a rejection. It is meant to be run under the sanitizers.
class AnyInputTest : public QObject {
    Q_OBJECT
    const Inspector m_inspector;
    const QTemporaryDir m_folder;

    void report(const SourcePtr& source, const ModelPtr& model, RandomInput& random) {
        const Dialect dialect = random.oneOf(std::array{Dialect::NumPy, Dialect::Torch, Dialect::Jax, Dialect::OpenCv});
        const SamplePtr sample = m_inspector.load(source);
        QCOMPARE(Inspector::inspectQuickly(sample).sample, sample);
        const InspectedSample inspected = m_inspector.inspect(sample, {.model = model, .reach = Reach::Sample});
        const Predictions predictions = m_inspector.predict(inspected, 0);
        QVERIFY(isJson(lineOf(reportJson(*inspected.inspection, dialect))));
        QVERIFY(m_inspector.reportText(inspected, dialect, predictions).find("\nnext: ") != std::string::npos);
        QVERIFY(reportHtml(*inspected.inspection, "a", 0, {}, predictions).ends_with("</html>\n"));
        allowingRejection([&] {
            const Rendition rendition = renditionOf(*inspected.inspection, 0, {});
            QVERIFY(pngOf(annotated(rendition, *inspected.inspection, 0)).starts_with("\x89PNG"));
        });
        const Path exported = m_folder.filePath("a.npy").toStdString();
        const Tensor saved = m_inspector.saveNpy(exported, *sample, {});
        QCOMPARE(m_inspector.open(exported)->choose().shape, saved.shape);
    }

    void compare(const SourcePtr& a, const SourcePtr& b) {
        m_inspector.compare(a, a, {},
                            [](const EntryComparison& one) { QCOMPARE(one.verdict(), CompareVerdict::Identical); });
        m_inspector.compare(a, b, {}, [](const EntryComparison& one) {
            QVERIFY(isJson(lineOf(comparisonJson(one, std::nullopt))));
            if (!one.comparison)
                return;
            QVERIFY(!comparisonText(*one.comparison, std::nullopt).empty());
            QVERIFY(comparisonHtml(*one.comparison, "a", "b").ends_with("</html>\n"));
        });
    }

    void compareModels(const SourcePtr& input, RandomInput& random, int seed) {
        const auto open = [&](const Inspector& inspector, const ModelOptions& /*options*/) {
            return inspector.openModel({.name = "model", .runner = std::make_shared<RandomRunner>(random, seed)});
        };
        allowingRejection([&] {
            const ComparedModels compared = m_inspector.compareModels(open, open, TensorsInput{input});
            QVERIFY(isJson(lineOf(modelComparisonJson(*compared.comparison))));
            QVERIFY(modelComparisonText(*compared.comparison).find("\nnext: ") != std::string::npos);
            QVERIFY(modelComparisonHtml(*compared.comparison).ends_with("</html>\n"));
        });
    }

    void learnAndCheck(const SourcePtr& good, const SourcePtr& other) {
        allowingRejection([&] {
            const auto example = [&](Index) { return std::pair(std::make_shared<const Sample>(good), Choices()); };
            const Contract learnt = m_inspector.learn(1, example);
            Contract stored;
            QVERIFY_THROWS_NO_EXCEPTION(stored = parseContract(contractJson(learnt)));
            QCOMPARE(nameOf(m_inspector.check(Sample(good), stored).status()), "pass");
            QVERIFY(isJson(lineOf(checkJson(m_inspector.check(Sample(other), stored)))));
        });
    }

    void trace(const LiveArrays& a, const LiveArrays& b, RandomInput& random) {
        const Traced first = m_inspector.judge(tensorsIn(Inspector::openInput(asTrace(a, random), "a")));
        const Traced second = m_inspector.judge(tensorsIn(Inspector::openInput(asTrace(b, random), "b")));
        QVERIFY(isJson(lineOf(traceJson(*first.trace))));
        QVERIFY(!traceText(*first.trace).empty() && traceHtml(*first.trace).ends_with("</html>\n"));
        allowingRejection([&] { QVERIFY(!traceComparisonText(m_inspector.compare(first, second).pair()).empty()); });
    }

private slots:
    void everyUseCaseAnswers_data() {
        QTest::addColumn<int>("seed");
        // TI_SEEDS asks for a longer search.
        for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("TI_SEEDS"), 200); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void everyUseCaseAnswers() {
        QFETCH(int, seed);
        RandomInput random(seed);
        const LiveArrays a = random.sample();
        const LiveArrays b = random.below(4) == 0 ? random.sample() : random.sampleLike(a);
        const SourcePtr first = tensorsIn(Inspector::openInput(a, "a"));
        const SourcePtr second = tensorsIn(Inspector::openInput(b, "b"));
        ModelPtr model;
        if (random.below(4) == 0)
            model = m_inspector.openModel({.name = "model", .runner = std::make_shared<RandomRunner>(random, seed)});
        QVERIFY_THROWS_NO_EXCEPTION(report(first, model, random));
        QVERIFY_THROWS_NO_EXCEPTION(compare(first, second));
        QVERIFY_THROWS_NO_EXCEPTION(learnAndCheck(first, second));
        QVERIFY_THROWS_NO_EXCEPTION(trace(a, b, random));
        QVERIFY_THROWS_NO_EXCEPTION(compareModels(first, random, seed));
    }
};

QTEST_GUILESS_MAIN(AnyInputTest)
#include "any_input_test.moc"
