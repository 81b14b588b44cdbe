#include "core/diagnose/inspect.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/drop_axis.hpp"
#include "core/ops/axes/flip.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/slice.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/boxes/convert_boxes.hpp"
#include "core/ops/boxes/uncross_boxes.hpp"
#include "core/ops/codegen/program.hpp"
#include "core/ops/images/preprocessing.hpp"
#include "core/ops/storage/assert.hpp"
#include "core/ops/storage/make_contiguous.hpp"
#include "core/ops/storage/swap_bytes.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/clip.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/mix_channels.hpp"
#include "core/ops/values/multiply.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/ops/values/remap.hpp"
#include "core/ops/values/rescale.hpp"
#include "core/ops/values/round.hpp"
#include "core/ops/values/round_levels.hpp"
#include "core/ops/values/shift_ids.hpp"
#include "core/ops/values/zero_non_finite.hpp"
#include "core/tensor/encode.hpp"
#include "tests/support/tensors.hpp"
#include "tests/support/tinspect.hpp"

#include <random>

using namespace ti;
using namespace ti::test;

namespace {

/// Operations that suit a tensor, at random.
class RandomOps {
public:
    explicit RandomOps(int seed) : m_random(seed) {}

    Op moving(const Tensor& tensor) {
        const int axis = static_cast<int>(below(tensor.rank()));
        const int spelt = below(2) == 0 ? axis : axis - tensor.rank();
        const Index size = tensor.shape[axis];
        switch (below(7)) {
        case 0: return op::Transpose{shuffled(tensor.rank())};
        case 1: return op::Flip{spelt};
        case 2: return op::Reorder{spelt, shuffled(size)};
        case 3: return op::Reorder{spelt, {size - 1, 0, 0}};
        case 4: return op::Slice{spelt, size / 3, size - size / 4};
        case 5: return op::AddAxis{spelt};
        default: return op::Reshape{{-1, size}};
        }
    }

    /// Needs whole levels, and three channels along `axis`.
    Pipeline mapping(int axis) {
        const Scaling scaling{{100, 110.5, 120}, {50, 64, 70}};
        switch (below(9)) {
        case 5: return {op::Multiply{0.25}, op::Round{}, op::Clip{10, 60}, op::MakeContiguous{}};
        case 6: return {op::Rescale{{{2, 1}, {0.5, -3}, {-1, 0}}, axis}, op::AddAxis{1}, op::DropAxis{1}};
        case 7: return {op::MixChannels{{{{0.5, 0.25, 0}, {0, 1, -1}, {2, 0, 0.125}}}, {1, 2, 3}, axis}};
        case 8: return {op::Remap{{{3, 4}, {4, 3}, {200, -1}}}};
        case 0: return {op::Normalize{scaling, axis}};
        case 1: return {op::Denormalize{scaling, axis}, op::Multiply{0.01}, op::ZeroNonFinite{}};
        case 2: return {op::AddWrapping{{128, 3, 250}, axis}, op::Cast{DType::UInt8}};
        case 3:
            return {op::Multiply{1.5}, op::RoundLevels{}, op::Cast{DType::Int16}, op::SwapBytes{},
                    op::Cast{DType::Float32}};
        default: return {op::Cast{DType::Float16}, op::Assert{{3, 3, 4, 5}, DType::Float16}};
        }
    }

private:
    Index below(Index count) { return static_cast<Index>(m_random() % count); }

    Shape shuffled(Index count) {
        Shape order = countingUp(count);
        std::ranges::shuffle(order, m_random);
        return order;
    }

    std::mt19937 m_random;
};

} // namespace

class PipelineTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    void verifyAgainstItsCode(const Pipeline& pipeline, const QJsonValue& start) {
        const QString code = pipeline.code(Dialect::NumPy).c_str();
        const QString ours = saveTensor(m_fixtures, pipeline.apply(loadTensor(m_fixtures, start)));
        const QString difference = m_fixtures.text("difference_from_code", {start, code, ours});
        QVERIFY2(difference.isEmpty(), qPrintable(difference + "\n" + code));
    }

private slots:
    void aRandomPipelineDoesWhatItsCodeDoes() {
        for (int seed = 0; seed < 150; ++seed) {
            RandomOps random(seed);
            const QJsonValue start = m_fixtures.call("small_batch", {seed});
            const Tensor tensor = loadTensor(m_fixtures, start);
            Pipeline pipeline = random.mapping(seed % 2 == 0 ? -3 : -4);
            for (int step = 0; step < 4; ++step)
                pipeline.add(random.moving(pipeline.apply(tensor)));
            verifyAgainstItsCode(pipeline, start);
        }
    }

    // The recovered pipelines of compare test the other libraries, and a model's code uses few of these steps.
    void aProgramForPillowFlipsCropsResizesAndPads() {
        const Pipeline pipeline{op::ReadImage{}, op::Orient{{.mirrorColumns = true}},
                                op::Crop{.anchor = op::Anchor::AnyCentre, .isLargestSquare = true},
                                op::ResizeTo{.width = 40, .filter = Filter::PilBicubic},
                                op::PadTo{.width = 48, .height = 100, .anchor = op::Anchor::AnyCentre, .level = 114}};
        const QString code = pythonProgram(pipeline, Dialect::NumPy).c_str();
        QCOMPARE(m_fixtures.text("difference_from_pillow", {code}), "");
    }

    void aPipelineForSomeItemsLeavesTheOthers() {
        Pipeline pipeline{op::Flip{-1}, op::Multiply{0.5}};
        pipeline.limitTo({0, 2});
        verifyAgainstItsCode(pipeline, m_fixtures.call("small_batch", {0}));
    }

    void boxesAreConvertedAsNumPyAndTheirCodeDo() {
        const auto boxesIn = [&](BoxFormat format) {
            return m_fixtures.call("padded_boxes", {std::string(nameOf(format.form)).c_str(), format.normalized});
        };
        for (const BoxFormat from : kBoxFormats) {
            for (const BoxFormat to : kBoxFormats) {
                const Pipeline pipeline{op::ConvertBoxes{from, to, {128, 96}, -1}};
                const QJsonValue start = boxesIn(from);
                verifyAgainstItsCode(pipeline, start);
                const Tensor converted = pipeline.apply(loadTensor(m_fixtures, start));
                QCOMPARE(m_fixtures.text("difference_of_files", {saveTensor(m_fixtures, converted), boxesIn(to)}), "");
                const QString back = saveTensor(m_fixtures, pipeline.inverse().apply(converted));
                QCOMPARE(m_fixtures.text("difference_of_files", {back, start}), "");
            }
        }
    }

    void boxesAreUncrossedAsTheirCodeDoes() {
        const Pipeline pipeline{op::UncrossBoxes{}};
        const Tensor crossed = Tensor::ofFloats({5, 2, 1, 8, 1, 8, 5, 2}, {2, 4});
        verifyAgainstItsCode(pipeline, saveTensor(m_fixtures, crossed));
        QVERIFY(valuesOf(pipeline.apply(crossed)) == std::vector<double>({1, 2, 5, 8, 1, 2, 5, 8}));
    }

    void idsAreShiftedAsTheirCodeDoes() {
        const QJsonValue start = m_fixtures.call("byte_ids");
        for (const op::ShiftIds& shift : {op::ShiftIds{-1}, op::ShiftIds{2, {255}}, op::ShiftIds{-1, {1, 255}}})
            verifyAgainstItsCode({shift}, start);
    }

    void theInverseGivesTheInputBack() {
        const Tensor tensor = loadTensor(m_fixtures, m_fixtures.call("small_batch", {1}));
        const Scaling exact{{1, 2, 3}, {2, 4, 8}};
        const Pipeline pipeline{op::Normalize{exact, -3},
                                op::Transpose{{2, 0, 3, 1}},
                                op::Reorder{0, {1, 2, 3, 0}},
                                op::Flip{-2},
                                op::Multiply{4},
                                op::SwapBytes{}};
        QVERIFY(pipeline.isInvertible());
        QVERIFY(valuesOf(pipeline.inverse().apply(pipeline.apply(tensor))) == valuesOf(tensor));
        QVERIFY(!Pipeline({op::Flip{0}, op::Reorder{0, {0, 0}}}).isInvertible());
    }

    void anOperationThatDoesNotSuitIsNamed() {
        const Tensor tensor = Tensor::ofFloats({1, 2, 3, 4, 5, 6}, {2, 3});
        const auto rejection = [&](const Op& op) { return rejectionOf([&] { return Pipeline{op}.apply(tensor); }); };
        QCOMPARE(rejection(op::Reshape{{4, -1}}), "cannot reshape to (4, -1): the shape is (2, 3)");
        QCOMPARE(rejection(op::Flip{2}), "cannot reverse axis 2: there is no axis 2 in a tensor of rank 2");
        QVERIFY(rejection(op::Reorder{1, {3}}).startsWith("cannot take [3]"));
        QVERIFY(rejection(op::Slice{0, 1, 3}).startsWith("cannot keep 1:3"));
        QVERIFY(rejection(op::Transpose{{0, 0}}).startsWith("cannot transpose"));
        QVERIFY(rejection(op::Assert{{2, 3}, DType::UInt8}).endsWith("it is float32 (2, 3)"));
    }

    void castsEqualNumPys() {
        for (const char* dtype : {"bool", "uint8", "int8", "uint16", "int16", "int32", "int64", "float16", "float32"}) {
            const Tensor values = loadTensor(m_fixtures, m_fixtures.call("values_to_cast", {dtype}));
            const QString ours = saveTensor(m_fixtures, Pipeline{op::Cast{parseDType(dtype)}}.apply(values));
            QCOMPARE(m_fixtures.text("difference_from_cast", {dtype, ours}), "");
        }
    }

    // NumPy has none of these, so each is held against the reader, which is tested against torch.
    void everyNarrowFloatSurvivesACast() {
        for (const DType dtype : {DType::Float8E4M3, DType::Float8E5M2, DType::BFloat16}) {
            for (unsigned bits = 0; bits < 1U << (8U * sizeOf(dtype)); ++bits) {
                const double value = readElement({dtype}, reinterpret_cast<const std::byte*>(&bits));
                QVERIFY(std::isnan(value) ? std::isnan(castTo(dtype, value)) : castTo(dtype, value) == value);
            }
        }
    }

    void aFixAppliedByCoreGivesTheTrueTensor_data() { addRows(m_fixtures.call("mistake_names")); }

    void aFixAppliedByCoreGivesTheTrueTensor() {
        QFETCH(QString, name);
        const Tensor faulty = loadTensor(m_fixtures, m_fixtures.call("faulty", {name}));
        const Tensor fixed = inspect(InterpretedTensor::of(faulty)).action.pipeline.apply(faulty);
        QCOMPARE(m_fixtures.text("difference_from_truth", {name, saveTensor(m_fixtures, fixed)}), "");
    }
};

QTEST_GUILESS_MAIN(PipelineTest)
#include "pipeline_test.moc"
