#include "core/preview/rendition.hpp"
#include "tests/support/scratch.hpp"

using namespace ti;
using namespace ti::test;

class DiagnoseTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;

    [[nodiscard]] Inspection afterTheFix(const Inspection& faulty, const QString& expression) const {
        m_scratch.python(QString("x = %1\n%2\nnp.save('fixed.npy', np.ascontiguousarray(x))")
                             .arg(expression, codeOf(faulty.action.script, Dialect::NumPy).c_str()));
        return inspect(m_scratch.load("fixed.npy", {.copyUpTo = 1 << 30}));
    }

private slots:
    void layoutsFollowTheRule() {
        for (const auto& [shape, name] : std::map<Shape, std::string_view>{{{48, 64}, "HW"},
                                                                           {{64, 48, 3}, "HWC"},
                                                                           {{1, 28, 28}, "CHW"},
                                                                           {{4, 224, 3}, "HWC"},
                                                                           {{3, 224, 3}, "ambiguous"},
                                                                           {{8, 3, 32, 32}, "NCHW"},
                                                                           {{8, 3, 16, 16}, "ambiguous"},
                                                                           {{3, 4, 224, 3}, "NHWC"},
                                                                           {{64, 56, 56}, "CHW"},
                                                                           {{1, 64, 56, 56}, "ambiguous"},
                                                                           {{10}, "none"},
                                                                           {{}, "none"},
                                                                           {{0, 3}, "HW"}})
            QCOMPARE(inspect(Tensor::ofFloats(std::vector<float>(elementCount(shape)), shape)).layout.name(), name);
    }

    void recipesAreNamedAndUndone_data() {
        QTest::addColumn<QString>("expression");
        QTest::newRow("imagenet") << "chw(imagenet(photo())).astype(np.float16)";
        QTest::newRow("unit") << "unit(photo())";
        QTest::newRow("symmetric") << "unit(photo()) * 2 - 1";
        QTest::newRow("face") << "(photo() - np.float32(127.5)) / 128";
        QTest::newRow("caffe") << "photo()[..., ::-1] - np.float32([103.939, 116.779, 123.68])";
        QTest::newRow("custom") << "(photo() - np.float32([90, 100, 110])) / np.float32([41, 52, 63])";
    }

    void recipesAreNamedAndUndone() {
        QFETCH(QString, expression);
        const Inspection it = inspect(m_scratch.tensor(expression));
        QVERIFY(it.recipe() && it.recipe()->exact && !it.hasFault());
        QCOMPARE(it.recipe()->recipe().name, QTest::currentDataTag());
        if (it.recipe()->recipe().isCustom()) {
            QVERIFY(std::abs(it.recipe()->stored().deviation[2] - 63) < 1e-3);
            return;
        }
        m_scratch.write("preview.png", QByteArray::fromStdString(renditionOf(it, 0, {}).png()));
        QCOMPARE(m_scratch.python("print(np.array_equal(Image.open('preview.png'), photo()))"), "True");
    }

    void eachFaultIsNamedAndItsFixHeals_data() {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("expression");
        for (const QString& line :
             m_scratch.python("for f in FAULTS:\n for n in range(len(FAULTS[f])): print(f, n)").split('\n'))
            QTest::newRow(qPrintable(line))
                << line.section(' ', 0, 0)
                << QString("FAULTS['%1'][%2](photo())").arg(line.section(' ', 0, 0), line.section(' ', 1));
        QTest::newRow("one item") << "scaled-twice"
                                  << "batch() / np.float32([1, 1, 255, 1]).reshape(4, 1, 1, 1)";
        QTest::newRow("float16") << "scaled-twice"
                                 << "(unit(photo()) / 255).astype(np.float16)";
        QTest::newRow("RGBA") << "scrambled-axes"
                              << "np.insert(photo(), 3, 255, -1).reshape(4, 96, 128)";
        QTest::newRow("NaN") << "non-finite"
                             << "np.where(photo() == 77, np.float32('nan'), imagenet(photo()))";
        QTest::newRow("resized") << "not-scaled"
                                 << "__import__('cv2').resize(standardize(photo()), (101, 77))";
    }

    void eachFaultIsNamedAndItsFixHeals() {
        QFETCH(QString, fault);
        QFETCH(QString, expression);
        const Inspection it = inspect(m_scratch.tensor(expression));
        QCOMPARE(faultsOf(it), fault);
        if (fault != "partly-filled") // What was never written cannot be brought back.
            QCOMPARE(faultsOf(afterTheFix(it, expression)), "");
    }

    void healthyInputRaisesNoAlarm() {
        m_scratch.python(R"(
import cv2
rng = np.random.default_rng(0); p = photo(1); grey = p[..., 1]; y, x = np.mgrid[:96, :128]
page = np.full((96, 128, 3), 255, np.uint8); cv2.putText(page, 'Text', (5, 60), 0, 1.5, (0, 0, 0), 2)
np.savez('healthy.npz', dark=imagenet(p // 12), hsv=cv2.cvtColor(p, cv2.COLOR_RGB2HSV_FULL), lab=cv2.cvtColor(unit(p), cv2.COLOR_RGB2Lab),
    noise=rng.standard_normal((2, 3, 64, 64)), bytes=rng.integers(0, 256, (64, 64, 3), np.uint8), page=page, depth=grey.astype(np.uint16) * 19,
    heatmap=np.exp(-((x - 40.0) ** 2 + (y - 30) ** 2) / 18).astype(np.float32), ramp=np.float32([x, y, x + y]) / 222, eye=np.eye(64),
    padded=chw(np.pad(imagenet(p), ((0, 96), (0, 0), (0, 0)))), resized=cv2.resize(imagenet(p), (111, 87)), centred=unit(p) - MEAN,
    tokens=np.tril(rng.integers(1, 30000, (32, 48))), flow=np.float32([np.sin(x / 20), np.cos(y / 9)]) * 9, ids=grey // 64,
    softmax=np.float32(grey / grey.sum()), mask=np.float32(grey > 128) / 255, edges=chw(imagenet(np.dstack([cv2.Canny(p, 100, 200)] * 3))),
    hue=cv2.cvtColor(p, cv2.COLOR_RGB2HSV_FULL)[..., 0], patches=chw(p).reshape(3, 6, 16, 8, 16).transpose(1, 3, 0, 2, 4).reshape(48, 768),
    nudge=chw(unit(p) * 8 / 255 - 4 / 255), bayer=np.take_along_axis(p, (y % 2 + x % 2)[..., None], -1)[..., 0]))");
        const Source source = m_scratch.open("healthy.npz");
        for (const Entry& entry : source.entries())
            QVERIFY2(faultsOf(inspect(entry.load())).isEmpty(), entry.name.c_str());
    }

    void oneOddItemIsFoundInALargeBatch() {
        m_scratch.python("x = chw(imagenet(np.stack([np.roll(p, n, 1) for p in (photo(0, 160, 32), photo(1, 160, 32)) "
                         "for n in range(128)])))\n"
                         "x[77] = np.moveaxis(x[77], 0, -1).reshape(3, 32, 160); x[130] = 0; x[201] = x[9]; "
                         "np.save('batch.npy', x)");
        std::map<std::string, std::vector<Index>> items;
        for (const Finding& finding : inspect(m_scratch.load("batch.npy")).findings)
            items[finding.id] = finding.items;
        QCOMPARE(items["scrambled-axes"], Shape({77}));
        QCOMPARE(items["blank-item"], Shape({130}));
        QCOMPARE(items["duplicate-items"], Shape({9, 201}));
    }

    void theColourModelFavoursNeitherOrder() {
        const OrderEstimate rgb = inspect(m_scratch.tensor("batch()")).order;
        const OrderEstimate bgr = inspect(m_scratch.tensor("batch()[:, ::-1]")).order;
        QVERIFY(rgb.value == ChannelOrder::Rgb && bgr.value == ChannelOrder::Bgr &&
                std::abs(rgb.logOdds + bgr.logOdds) < 1e-2);
        QCOMPARE(inspect(m_scratch.tensor("photo()[..., [1, 1, 1]]")).order.value, ChannelOrder::Unknown);
        QCOMPARE(inspect(m_scratch.tensor("np.stack([np.minimum(photo(), 255 - n) for n in range(6)])")).order.pictures,
                 1);
    }

    void labelMapsAreCountedAndInterpolationFlagged() {
        const QString ids = "np.kron([[0, 1], [7, 7]], np.ones((32, 32), np.int64))";
        const Inspection it = inspect(m_scratch.tensor(ids));
        QVERIFY(it.diagnosis.labels && it.diagnosis.labels->counts.size() == 3 &&
                it.diagnosis.labels->counts[2].count == 2048);
        QCOMPARE(
            inspect(m_scratch.tensor("__import__('cv2').resize(np.float32(" + ids + "), (99, 99))")).findings.at(0).id,
            "interpolated-labels");
    }

    void theTrainingActionGivesAnImageNetBatch() {
        const Inspection it =
            inspect(m_scratch.tensor("photo()[..., ::-1]"), {.order = ChannelOrder::Bgr, .target = Target::Training});
        QCOMPARE(afterTheFix(it, "photo()[..., ::-1]").tensor.shape, Shape({1, 3, 96, 128}));
        QCOMPARE(m_scratch.python("print(np.allclose(np.load('fixed.npy'), batch(1), atol=1e-5))"), "True");
    }
};

QTEST_GUILESS_MAIN(DiagnoseTest)
#include "diagnose_test.moc"
