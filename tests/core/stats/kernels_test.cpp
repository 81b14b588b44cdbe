#include "core/compare/metrics/ssim.hpp"
#include "core/diagnose/distribution.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/ops/images/resample.hpp"
#include "core/tensor/gap_kernel.hpp"
#include "tests/support/tensors.hpp"

#include <QTest>
#include <hwy/targets.h>

#include <map>

using namespace ti;
using namespace ti::test;

/// Uses core directly, to reach every instruction set and the results that no command prints.
class KernelsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    template <class Check>
    static void onEveryTarget(Check check) {
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            check();
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    static bool near(double ours, double theirs) { return std::abs(ours - theirs) <= 1e-9 * std::abs(theirs) + 1e-12; }

    [[nodiscard]] Tensor load(const QJsonValue& file) const { return loadTensor(m_fixtures, file); }

    void verifyStatistics(const QJsonValue& made, const QString& layoutName, Layout layout) const {
        const Tensor expected = load(made["figures"]);
        const Statistics ours = scan(viewOf(load(made[layoutName]), layout));
        for (Index c = 0; c < expected.shape[1]; ++c) {
            const Moments& channel = ours.channels[c];
            const std::array figures{channel.min, channel.max, channel.mean, channel.deviation()};
            for (Index figure = 0; figure < std::ssize(figures); ++figure)
                QVERIFY2(near(figures[figure], expected.at(Shape{figure, c})),
                         qPrintable(QString("%1, %2, figure %3").arg(made["name"].toString(), layoutName).arg(figure)));
        }
    }

private slots:
    void statisticsEqualNumPys() {
        const QJsonArray cases = m_fixtures.call("statistics_cases").toArray();
        QCOMPARE(cases.size(), 32);
        onEveryTarget([&] {
            for (const auto& made : cases) {
                verifyStatistics(made, "NHWC", Layout::NHWC);
                verifyStatistics(made, "NCHW", Layout::NCHW);
            }
        });
    }

    void everyFloat16WidensAsInNumPy() {
        const Tensor halves = load(m_fixtures.call("every_float16", {"float16"}));
        const std::vector<double> expected = valuesOf(load(m_fixtures.call("every_float16", {"float64"})));
        onEveryTarget([&] {
            std::vector<float> wide(expected.size());
            readElements(halves.encoding, halves.bytes.data(), 2, wide);
            QVERIFY(std::ranges::equal(wide, expected, [](double ours, double theirs) {
                return ours == theirs || (std::isnan(ours) && std::isnan(theirs));
            }));
        });
    }

    void metricsEqualNumPysAndScikitImages() {
        constexpr double kTolerance = 0.1;
        const QJsonValue made = m_fixtures.call("pair_with_metrics", {kTolerance});

        const ImageView a = viewOf(load(made["a"]), Layout::CHW);
        const ImageView b = viewOf(load(made["b"]), Layout::CHW);
        const Aligned pair = Aligned::asTheyAre(a, b);
        onEveryTarget([&] {
            Metrics metrics = measure(pair, {kTolerance, 0});
            addSsim(metrics, 1, [&](Index) { return Aligned(pair); });
            QVERIFY(near(metrics.all.largest(), made["largest"].toDouble()));
            QVERIFY(near(metrics.all.mean(), made["mean"].toDouble()));
            QVERIFY(near(metrics.all.rms(), made["rms"].toDouble()));
            QVERIFY(near(metrics.all.shareOutside(), made["outside"].toDouble()));
            QVERIFY(std::abs(metrics.ssim - made["ssim"].toDouble()) < 1e-4);
        });
    }

    void gapsAlongARampGrowWithTheLag() {
        constexpr Index kLags = 37; // Whole vectors and a rest, at every width.
        constexpr Index kAnchors = 3;
        constexpr Index kSpacing = 50;
        constexpr Index kLagOfNan = 5;
        constexpr Index kLagOfInf = kLags - 1;
        std::vector<float> ramp(kAnchors * kSpacing);
        for (Index at = 0; at < std::ssize(ramp); ++at)
            ramp[at] = static_cast<float>(-2 * at);
        ramp[kSpacing + kLagOfNan] = std::numeric_limits<float>::quiet_NaN();
        ramp[kSpacing + kLagOfInf] = std::numeric_limits<float>::infinity();
        onEveryTarget([&] {
            std::vector<float> sums(kLags, 1);
            addGapsFromAnchors(ramp.data(), kAnchors, kSpacing, sums);
            for (Index lag = 0; lag < kLags; ++lag) {
                const Index finiteGaps = lag == kLagOfNan || lag == kLagOfInf ? kAnchors - 1 : kAnchors;
                QCOMPARE(sums[lag], static_cast<float>(1 + finiteGaps * 2 * lag));
            }
        });
    }

    void histogramBinsAreTheEightBitLevels() {
        const Distribution ours =
            distributionOf(inspect(InterpretedTensor::of(load(m_fixtures.call("standardized_photo")))));
        const std::vector<double> expected = valuesOf(load(m_fixtures.call("counts_of_green_levels")));
        QVERIFY(std::ranges::equal(ours.histograms[1].counts, expected));
    }

    void resamplingEqualsPillowsToTheBit() {
        const ImageView source = viewOf(load(m_fixtures.call("image_to_resize")), Layout::HWC);
        for (const auto& [filter, name] : std::map<Filter, QString>{{Filter::PilNearest, "NEAREST"},
                                                                    {Filter::PilBilinear, "BILINEAR"},
                                                                    {Filter::PilBicubic, "BICUBIC"},
                                                                    {Filter::PilLanczos, "LANCZOS"}}) {
            const ImageView pillows = viewOf(load(m_fixtures.call("resized_by_pillow", {name})), Layout::HWC);

            const ImageView ours = resample(source, filter, {0, 150, 45, 0, 45}, {0, 100, 130, 0, 130}, true);
            QVERIFY2(measure(Aligned::asTheyAre(ours, pillows), {0, 0}).withinTolerance(), qPrintable(name));
        }
    }
};

QTEST_GUILESS_MAIN(KernelsTest)
#include "kernels_test.moc"
