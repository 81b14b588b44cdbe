#include "core/diagnose/detector.hpp"
#include "core/ops/storage/swap_bytes.hpp"
#include "core/tensor/sequence.hpp"

#include <fmt/core.h>
#include <set>

namespace ti {
namespace {

/// Photos are below this roughness. Bytes read as the wrong dtype are noise, near 1, unless some happen to line up.
constexpr double kSmooth = 0.5;

/// Tries one buffer as each dtype that it may really hold.
class DTypeProbe {
public:
    DTypeProbe(const Tensor& tensor, const ImageView& view) : m_tensor(tensor), m_declared(declaredTexture(view)) {}

    [[nodiscard]] bool declaredIsPlausible() const { return m_declared.plausible; }
    /// Values that are mostly flat are no noise, however sharp their few edges are.
    [[nodiscard]] bool declaredIsSmooth() const {
        constexpr double kMostlyFlat = 0.5;
        return m_declared.plausible && (m_declared.roughness < kSmooth || m_declared.flatShare > kMostlyFlat);
    }

    /// A mask is as smooth in one dtype as in another, so no reading of it proves anything.
    [[nodiscard]] bool declaredHasFewValues() const {
        std::set<double> finite;
        for (const double value : declaredSample())
            finite.insert(std::isfinite(value) ? value : 0);
        return std::ssize(finite) < kFewValues;
    }

    [[nodiscard]] bool holdsBytePixels() const {
        return isFloat(m_tensor.dtype()) && sizeOf(m_tensor.dtype()) > 1 && !declaredIsSmooth() &&
               !declaredIsSparse() && looksLikeBytePixels(m_tensor.bytes.data(), m_tensor.bytes.size());
    }

    /// Two float16 values make a float32 that can pass for healthy, but no real float32 splits into two smooth halves.
    [[nodiscard]] bool holdsFloat16() const {
        // A float32's low half is noise, many times rougher than its high half.
        constexpr double kEquallySmooth = 3;
        if (m_tensor.encoding != Encoding{DType::Float32})
            return false;
        const Sequence halves = as({DType::Float16});
        const Texture adjacent = textureOf(halves, 1);
        const bool lowHalvesUsed = meanGap(as({DType::UInt16}), 0, 2, 2) > 0;
        return adjacent.plausible && lowHalvesUsed &&
               std::min(adjacent.roughness, textureOf(halves, 3).roughness) < kSmooth / 2 &&
               meanGap(halves, 0, 2, 3) < kEquallySmooth * meanGap(halves, 1, 2, 6);
    }

    [[nodiscard]] bool isBetterSwapped() const {
        return sizeOf(m_tensor.dtype()) > 1 && isBetterAs({m_tensor.dtype(), !m_tensor.encoding.swapped});
    }

    [[nodiscard]] std::optional<DType> betterType() const {
        const DType own = m_tensor.dtype();
        for (const DType dtype :
             {DType::Float32, DType::Float16, DType::Float64, DType::Int32, DType::Int64, DType::UInt16}) {
            // Any smooth float is also a smooth integer, and the high half of a wide type is as smooth as the whole.
            const bool isDistinguishable = dtype == DType::UInt16 ? sizeOf(own) == 1 : dtype != own;
            const bool declaredFails =
                sizeOf(dtype) > sizeOf(own) ? m_declared.roughness >= kSmooth : !m_declared.plausible;
            const bool isPlausibleMixUp = m_declared.plausible || isFloat(own) || isFloat(dtype);
            if (isDistinguishable && declaredFails && isPlausibleMixUp && isBetterAs({dtype}))
                return dtype;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] Sequence as(Encoding encoding) const {
        return {m_tensor.bytes.data(), encoding, m_tensor.bytes.size() / sizeOf(encoding.dtype)};
    }

    /// Sparse points among zeros, as from a lidar, are rough in their true dtype and mostly flat as bytes.
    [[nodiscard]] bool declaredIsSparse() const {
        const std::vector<double> values = declaredSample();
        return m_declared.plausible && 2 * std::ranges::count(values, 0) > std::ssize(values);
    }

    [[nodiscard]] std::vector<double> declaredSample() const {
        constexpr Index kSamples = 256;
        const Sequence declared = as(m_tensor.encoding);
        std::vector<double> values;
        for (Index number = 0; number < kSamples; ++number)
            values.push_back(declared.at(scatter(number, declared.size)));
        return values;
    }

    [[nodiscard]] Texture declaredTexture(const ImageView& view) const {
        // Lags of 2 and 4 also line up the bytes of wider types, but never this well.
        constexpr double kVerySmooth = 0.35;
        const Sequence declared = as(m_tensor.encoding);
        const Index lag = view.column.stride / sizeOf(m_tensor.dtype());
        Texture texture = textureOf(declared, lag > 0 && lag <= kMostColourChannels ? lag : 1);
        // Scrambled axes make the declared neighbours rough too, with the right dtype.
        for (const Index other : {1, 3})
            texture.roughness = std::min(texture.roughness, textureOf(declared, other).roughness);
        // A Bayer mosaic and scrambled RGBA do the same, and are smooth at these lags.
        for (const Index other : {2, 4})
            if (const double roughness = textureOf(declared, other).roughness; roughness < kVerySmooth)
                texture.roughness = std::min(texture.roughness, roughness);
        return texture;
    }

    [[nodiscard]] bool isBetterAs(Encoding encoding) const {
        // If the declared values are of plausible sizes, another dtype has to be this much smoother.
        constexpr double kMuchSmoother = 0.45;
        // If they are not, the other dtype may be as rough as the busiest photo.
        constexpr double kRoughestPhoto = 0.75;
        const Texture other = textureOf(as(encoding));
        return other.plausible &&
               other.roughness < (m_declared.plausible ? kMuchSmoother * m_declared.roughness : kRoughestPhoto);
    }

    const Tensor& m_tensor;
    Texture m_declared;
};

Finding describeWrongDType(DType declared, DType really, bool plausible) {
    Evidence evidence{plausible ? "as {declared} the values are noise"
                                : "as {declared} the values are noise of wildly different sizes",
                      {Fact::word("declared", nameOf(declared))}};
    evidence.add("; as {really} they are a smooth image.", {Fact::word("really", nameOf(really))});
    return {.id = FindingId::MisreadBytes,
            .basis = FindingBasis::Verified,
            .title = fmt::format("bytes of {} were read as {}", nameOf(really), nameOf(declared)),
            .evidence = evidence,
            .fix = Action::advice(
                fmt::format("Read the buffer as {}, and convert its values to {} instead of reinterpreting its bytes.",
                            nameOf(really), nameOf(declared)),
                fmt::format("Upstream: np.frombuffer(data, np.{}).astype(np.{})", nameOf(really), nameOf(declared)))};
}

Finding describeWrongByteOrder(TensorCase& whole) {
    const Pipeline swap{op::SwapBytes{}};
    whole.batch.restorations =
        Restorations({Repair{.fault = FindingId::MisreadBytes, .ofTensor = swap, .ofItem = swap}});
    return {.id = FindingId::MisreadBytes,
            .basis = FindingBasis::Verified,
            .title = "the bytes of each value are in the wrong order",
            .evidence = {"the values are noise, and a smooth image once the bytes of each are reversed."},
            .fix = {"Read the buffer in the other byte order.", swap},
            .undone = true};
}

/// A contiguous copy of the start of a strided view. The gaps between its elements hold other data.
Tensor packedStartOf(Tensor view) {
    // This is at least one image, and is copied in a fraction of a millisecond.
    constexpr Index kMostElements = 1 << 18;
    for (int axis = 0; axis < view.rank() && view.size() > kMostElements; ++axis)
        view.shape[axis] = std::max<Index>(view.shape[axis] * kMostElements / view.size(), 1);
    return view.contiguous();
}

std::optional<Finding> findMisreading(const Tensor& memory, TensorCase& whole) {
    const DType dtype = whole.inspection.tensor.dtype();
    const DTypeProbe probe(memory, viewOf(memory, whole.inspection.axes()));
    const bool plausible = probe.declaredIsPlausible();
    if (probe.holdsBytePixels())
        return describeWrongDType(dtype, DType::UInt8, plausible);
    if (probe.holdsFloat16() && !probe.declaredHasFewValues())
        return describeWrongDType(dtype, DType::Float16, plausible);
    if (probe.declaredIsSmooth() || probe.declaredHasFewValues())
        return std::nullopt;
    if (probe.isBetterSwapped())
        return describeWrongByteOrder(whole);
    if (const std::optional<DType> better = probe.betterType())
        return describeWrongDType(dtype, *better, plausible);
    return std::nullopt;
}

/// Looks at the whole tensor, since one buffer has one dtype.
void detectMisreadBytes(TensorCase& whole) {
    // Fewer bytes than this are smooth or rough by chance.
    constexpr Index kFewestBytes = 1024;
    const Tensor& tensor = whole.inspection.tensor;
    const ImageView& view = whole.inspection.view;
    const bool packed = view.isPacked(MemoryOrder::Planar) || view.isPacked(MemoryOrder::Interleaved);
    const Index ownBytes = byteCount(tensor.dtype(), tensor.shape);
    if ((!packed && !tensor.live) || ownBytes < kFewestBytes || tensor.dtype() == DType::Bool)
        return;
    const bool isOneBlock = packed && tensor.origin == 0 && tensor.bytes.size() == ownBytes;
    if (std::optional<Finding> finding = findMisreading(isOneBlock ? tensor : packedStartOf(tensor), whole)) {
        finding->items = countingUp(whole.inspection.statistics.itemsKept());
        whole.report(std::move(*finding));
    }
}

} // namespace

const Detectors detectors::kMisreadBytes{
    .tensor = TensorDetector{TensorScope::Bytes, kImages | kMeasurements, detectMisreadBytes}};

} // namespace ti
