#include "core/compare/metrics.hpp"
#include "tests/support/scratch.hpp"

#include <hwy/targets.h>

using namespace ti;
using namespace ti::test;

class KernelsTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;

    template <class Check>
    static void onEveryTarget(Check check) {
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            check();
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    static bool near(double ours, double theirs) { return std::abs(ours - theirs) <= 1e-9 * std::abs(theirs) + 1e-12; }

private slots:
    void statisticsEqualNumPys() {
        const int count = m_scratch
                              .python(R"(
rng = np.random.default_rng(0); n = 0
for dtype, offset in [('u1', 0), ('i1', -99), ('u2', 6e4), ('>i2', 0), ('i4', 1e9), ('f2', 0), ('f4', 1e6), ('f8', 1e9)]:
    for channels in (1, 3, 4, 5):
        x = (rng.random((2, 67, 53, channels)) * 200 + offset).astype(dtype)
        if x.dtype.kind == 'f' and channels == 3: x[1, 5, 7] = [np.nan, np.inf, -np.inf]
        w = np.where(np.isfinite(x), x.astype(np.longdouble), np.nan)
        np.save(f'{n}-last.npy', x); np.save(f'{n}-first.npy', chw(x))
        np.save(f'{n}.npy', np.float64([f(w, (0, 1, 2)) for f in (np.nanmin, np.nanmax, np.nanmean, np.nanstd)])); n += 1
print(n))")
                              .toInt();
        QCOMPARE(count, 32);
        onEveryTarget([&] {
            for (int number = 0; number < 2 * count; ++number) {
                const bool last = number % 2 == 0;
                const Tensor expected = m_scratch.load(QString("%1.npy").arg(number / 2));
                const Statistics ours =
                    scan(viewOf(m_scratch.load(QString("%1-%2.npy").arg(number / 2).arg(last ? "last" : "first")),
                                last ? Layout::NHWC : Layout::NCHW));
                for (Index c = 0; c < expected.shape[1]; ++c) {
                    const std::array figures{ours.channels[c].min, ours.channels[c].max, ours.channels[c].mean,
                                             ours.channels[c].deviation()};
                    for (Index figure = 0; figure < 4; ++figure)
                        QVERIFY2(near(figures[figure], expected.at(Shape{figure, c})),
                                 qPrintable(QString("case %1, figure %2").arg(number).arg(figure)));
                }
            }
        });
    }

    void everyFloat16WidensAsInNumPy() {
        const Tensor halves = m_scratch.tensor("np.arange(65536, dtype=np.uint16).view(np.float16)");
        const std::vector<double> expected =
            valuesOf(m_scratch.tensor("np.arange(65536, dtype=np.uint16).view(np.float16).astype(float)"));
        onEveryTarget([&] {
            std::vector<float> wide(expected.size());
            readElements(halves.encoding, halves.bytes.data(), 2, wide);
            QVERIFY(std::ranges::equal(wide, expected, [](double ours, double theirs) {
                return ours == theirs || (std::isnan(ours) && std::isnan(theirs));
            }));
        });
    }

    void metricsEqualNumPysAndScikitImages() {
        const std::vector<double> expected = valuesOf(
            m_scratch.tensor(R"((lambda a, b: (np.save('a.npy', a), np.save('b.npy', b), d := b.astype(float) - a,
            [abs(d).max(), abs(d).mean(), (d * d).mean() ** 0.5, (abs(d) > 0.1).mean(), __import__('skimage.metrics').metrics.structural_similarity(
                a, b, channel_axis=0, data_range=1, gaussian_weights=True, use_sample_covariance=False)])[-1])(chw(unit(photo(0, 61, 47))), chw(unit(photo(0, 61, 47)) ** 1.7)))"));
        const ValueMap same = ValueMap::identity(3);
        const Aligned pair{viewOf(m_scratch.load("a.npy"), Layout::CHW),
                           viewOf(m_scratch.load("b.npy"), Layout::CHW),
                           same.channels,
                           same.affine,
                           {0, 0, 61, 47}};
        onEveryTarget([&] {
            Metrics metrics = measure(pair, {0.1, 0});
            addSsim(metrics, 1, [&](Index) { return Aligned(pair); });
            QVERIFY(near(metrics.all.largest(), expected[0]) && near(metrics.all.mean(), expected[1]));
            QVERIFY(near(metrics.all.rms(), expected[2]) && near(metrics.all.shareOutside(), expected[3]));
            QVERIFY(std::abs(metrics.ssim - expected[4]) < 1e-4);
        });
    }

    void histogramBinsAreTheEightBitLevels() {
        const Distribution ours = distributionOf(inspect(m_scratch.tensor("chw(imagenet(photo()))")));
        const std::vector<double> expected =
            valuesOf(m_scratch.tensor("np.trim_zeros(np.bincount(photo()[..., 1].ravel()))"));
        QVERIFY(std::ranges::equal(ours.histograms[1].counts, expected));
    }

    void resamplingEqualsPillowsToTheBit() {
        const ImageView source = viewOf(m_scratch.tensor("photo(2, 150, 100)"), Layout::HWC);
        for (const auto& [filter, name] : std::map<Filter, QString>{{Filter::PilNearest, "NEAREST"},
                                                                    {Filter::PilBilinear, "BILINEAR"},
                                                                    {Filter::PilBicubic, "BICUBIC"},
                                                                    {Filter::PilLanczos, "LANCZOS"}}) {
            const ImageView pillows = viewOf(
                m_scratch.tensor(
                    QString("Image.fromarray(photo(2, 150, 100)).resize((45, 130), Image.Resampling.%1)").arg(name)),
                Layout::HWC);
            const ValueMap same = ValueMap::identity(3);
            const ImageView ours = resample(source, filter, {0, 150, 45, 0, 45}, {0, 100, 130, 0, 130}, true);
            QVERIFY2(measure({ours, pillows, same.channels, same.affine, pillows.bounds()}, {0, 0}).withinTolerance(),
                     qPrintable(name));
        }
    }
};

QTEST_GUILESS_MAIN(KernelsTest)
#include "kernels_test.moc"
