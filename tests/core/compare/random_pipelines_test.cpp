#include "core/compare/comparison.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/ops/arrangements.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/images/pad.hpp"
#include "core/ops/images/resize.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/report/comparison_summary.hpp"
#include "tests/support/tensors.hpp"
#include "tests/support/tinspect.hpp"

#include <random>

using namespace ti;
using namespace ti::test;

namespace {

/// A CHW image after random steps, with the causes that those are.
class RandomSuspect {
public:
    RandomSuspect(Tensor image, int seed) : m_random(seed), m_tensor(std::move(image)) {
        const Axes planar = Axes::of(Layout::CHW, m_tensor.shape);
        if (chance(4))
            apply(CauseId::Orientation, turning(planar, Orientation::all()[1 + below(7)]));
        if (chance(4))
            apply(CauseId::Crop, {op::Resize::copying({below(9), below(9), width() - 12, height() - 12})});
        if (chance(4))
            apply(CauseId::Resize,
                  {op::Resize{kFilters[below(kFilters.size())], shrinking(width()), shrinking(height())}});
        if (chance(5))
            apply(CauseId::Padding, {padding()});
        if (chance(3))
            apply(CauseId::ChannelOrder, {op::Reorder{0, chance(2) ? Shape{2, 1, 0} : Shape{1, 2, 0}}});
        if (chance(2))
            apply(CauseId::Scaling, {op::Normalize{recipeNamed(chance(2) ? "imagenet" : "symmetric").scaling, -3}});
        if (chance(5))
            addNoise();
        else if (chance(5))
            apply(CauseId::Precision, {op::Cast{DType::Float16}});
        if (chance(3))
            apply(CauseId::Layout, {chance(2) ? Op(op::AddAxis{0}) : op::toOrder(MemoryOrder::Interleaved, 3)});
        else if (chance(5))
            apply(CauseId::Scrambled, {op::toOrder(MemoryOrder::Interleaved, 3), op::Reshape{m_tensor.shape}});
    }

    [[nodiscard]] const Tensor& tensor() const { return m_tensor; }
    [[nodiscard]] const CauseSet& causes() const { return m_causes; }

private:
    Index below(std::size_t count) { return static_cast<Index>(m_random() % count); }
    bool chance(std::size_t oneIn) { return below(oneIn) == 0; }
    [[nodiscard]] Index height() const { return m_tensor.shape[1]; }
    [[nodiscard]] Index width() const { return m_tensor.shape[2]; }

    AxisPlan shrinking(Index size) {
        const Index resized = size - 5 - below(20);
        return {.sourceLength = size, .resized = resized, .length = resized};
    }

    op::Pad padding() {
        return {.canvas = {0, 0, width(), height() + 20},
                .left = 0,
                .top = 10,
                .fill = {114, 114, 114},
                .mode = chance(2) ? op::PadMode::Constant : op::PadMode::Reflect};
    }

    /// It is no cause, and must not be taken for one.
    void addNoise() {
        const std::vector<double> values = valuesOf(m_tensor);
        const auto [least, most] = std::ranges::minmax(values);
        std::normal_distribution<double> noise(0, (most - least) * (chance(2) ? 2e-4 : 1e-2));
        std::vector<float> noisy;
        for (const double value : values)
            noisy.push_back(static_cast<float>(value + noise(m_random)));
        m_tensor = Tensor::ofFloats(noisy, m_tensor.shape);
    }

    void apply(CauseId cause, const Pipeline& step) {
        m_tensor = step.apply(m_tensor).contiguous();
        m_causes.insert(cause);
    }

    std::mt19937 m_random;
    Tensor m_tensor;
    CauseSet m_causes;
};

std::shared_ptr<const Inspection> inspected(const Tensor& tensor) {
    return std::make_shared<const Inspection>(inspect(InterpretedTensor::of(tensor)));
}

} // namespace

class RandomPipelinesTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

private slots:
    void noCauseIsNamedThatWasNotApplied() {
        // TI_SEEDS asks for a longer search.
        const int seeds = std::max(qEnvironmentVariableIntValue("TI_SEEDS"), 80);
        std::size_t applied = 0;
        std::size_t named = 0;
        QStringList falsehoods;
        for (int seed = 0; seed < seeds; ++seed) {
            const Tensor image = loadTensor(m_fixtures, m_fixtures.call("planes", {seed}));
            const RandomSuspect suspect(image, seed);
            const Comparison comparison = compare(inspected(image), inspected(suspect.tensor()));
            if (!std::ranges::includes(suspect.causes(), comparison.chain.causes)) {
                falsehoods << QString("seed %1: %2 Applied:").arg(seed).arg(summaryText(comparison).c_str());
                for (const CauseId cause : suspect.causes())
                    falsehoods.back() += " " + QString::fromUtf8(nameOf(cause));
            }
            applied += suspect.causes().size();
            named += comparison.chain.causes.size();
        }
        QVERIFY2(falsehoods.isEmpty(), qPrintable(falsehoods.join('\n')));
        // Naming nothing would be safe too.
        QVERIFY2(4 * named > 3 * applied, qPrintable(QString("%1 of %2").arg(named).arg(applied)));
    }
};

QTEST_GUILESS_MAIN(RandomPipelinesTest)
#include "random_pipelines_test.moc"
