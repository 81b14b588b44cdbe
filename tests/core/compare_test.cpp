#include "core/compare/file_comparison.hpp"
#include "tests/support/scratch.hpp"

using namespace ti;
using namespace ti::test;

class CompareTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;

    static Comparison compared(const Tensor& a, const Tensor& b) {
        return compare(std::make_shared<const Inspection>(inspect(a)), std::make_shared<const Inspection>(inspect(b)));
    }

    static QString outcomeOf(const Comparison& comparison) {
        std::string words(nameOf(comparison.verdict));
        for (const Cause& cause : comparison.causes)
            words += " " + std::string(nameOf(cause.kind));
        return words.c_str();
    }

private slots:
    void namesExactlyTheTrueCauses_data() {
        QTest::addColumn<QString>("suspect");
        for (const auto& [outcome, suspect] : std::map<const char*, const char*>{
                 {"identical", "batch()"},
                 {"close", "batch() + np.float32(2e-6)"},
                 {"explained channel-order", "chw(imagenet(np.stack([photo(n)[..., ::-1] for n in range(4)])))"},
                 {"explained layout orientation channel-order scaling",
                  "np.stack([np.rot90(photo(n))[..., ::-1] for n in range(4)])"},
                 {"explained scrambled", "np.moveaxis(batch(), 1, -1).reshape(4, 3, 96, 128)"},
                 {"explained precision", "batch().astype(np.float16)"},
                 {"explained batch-order", "batch()[[2, 0, 3, 1]]"},
                 {"explained crop", "batch()[..., 5:85, 9:120]"},
                 {"explained padding", "np.pad(batch(), ((0, 0), (0, 0), (16, 16), (0, 0)))"},
                 {"explained resize", "chw(imagenet(np.stack([photo(n, 96, 72) for n in range(4)])))"},
                 {"explained gamma",
                  "chw(imagenet(np.stack([(255 * unit(photo(n)) ** 1.3).round() for n in range(4)])))"},
                 {"different",
                  "batch() + np.pad(np.ones((1, 3, 9, 9), np.float32), ((2, 1), (0, 0), (40, 47), (50, 69)))"},
                 {"different channel-order",
                  "np.where(batch() == batch().flat[999], np.float32('nan'), batch())[:, ::-1]"}})
            QTest::newRow(outcome) << suspect;
    }

    void namesExactlyTheTrueCauses() {
        QFETCH(QString, suspect);
        QCOMPARE(outcomeOf(compared(m_scratch.tensor("batch()"), m_scratch.tensor(suspect))), QTest::currentDataTag());
    }

    void unrelatedPicturesAndNoiseGetNoCause() {
        const Tensor a = m_scratch.tensor("unit(photo(0))");
        QCOMPARE(outcomeOf(compared(a, m_scratch.tensor("unit(photo(4))"))), "different");
        const Comparison noisy =
            compared(a, m_scratch.tensor("unit(photo(0)) + np.random.default_rng(0).normal(0, 0.03, (96, 128, 3))"));
        QCOMPARE(outcomeOf(noisy), "different");
        QCOMPARE(noisy.residual, Residual::Noise);
        m_scratch.python("Image.fromarray(photo(0)).save('lossy.jpg', quality=85)");
        QCOMPARE(compared(a, m_scratch.tensor("unit(np.asarray(Image.open('lossy.jpg')))")).residual,
                 Residual::JpegBlocks);
        QCOMPARE(outcomeOf(compared(a, m_scratch.tensor("np.insert(unit(photo(0)), 3, 1, -1)"))), "different");
    }

    void thePrintedOpenCvPipelineGivesTheTensorBack() {
        m_scratch.python(
            "import cv2\nsource(1).save('a.png'); x = cv2.resize(cv2.imread('a.png')[:, ::-1], (192, 128), "
            "interpolation=cv2.INTER_CUBIC)\n"
            "np.save('b.npy', chw(imagenet(np.pad(x, ((32, 32), (0, 0), (0, 0)), constant_values=114)))[None])");
        const Comparison found = compared(m_scratch.load("a.png"), m_scratch.load("b.npy"));
        QCOMPARE(outcomeOf(found), "explained layout orientation resize padding channel-order scaling");
        QVERIFY(found.pipeline && found.causes[2].filter == Filter::CvCubic);
        QCOMPARE(
            m_scratch.python(QString("path = 'a.png'\n%1\nprint(x.dtype, np.allclose(x, np.load('b.npy'), atol=1e-4))")
                                 .arg(found.pipeline->openCv.c_str())),
            "float32 True");
    }

    void containersGoByNameAndDumpsBorrow() {
        m_scratch.python("np.savez('a.npz', x=batch(), y=[1, 2], z=[3]); np.savez('b.npz', y=[1, 2], x=batch()[:, "
                         "::-1]); batch().tofile('b.bin')");
        QStringList outcomes;
        const auto take = [&](const EntryComparison& one) {
            outcomes << (one.comparison ? outcomeOf(*one.comparison) : one.problem.c_str());
        };
        for (const char* other : {"b.npz", "b.bin"}) {
            const auto [a, b] =
                openPair((m_scratch / "a.npz").toStdString(), (m_scratch / other).toStdString(), {}, {});
            compareSources(a, b, {}, take);
        }
        QCOMPARE(outcomes, QStringList({"explained channel-order", "identical", "only in A", "identical"}));
    }
};

QTEST_GUILESS_MAIN(CompareTest)
#include "compare_test.moc"
