#include "core/base/text.hpp"
#include "core/diagnose/detectors.hpp"
#include "core/tensor/sequence.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

Finding misread(const Tensor& tensor, std::string_view really, bool tame) {
    return {
        "misread-bytes", Severity::Fault, fmt::format("bytes of {} were read as {}", really, nameOf(tensor.dtype())),
        fmt::format("as {} the values are {}; as {} they are a smooth picture.", nameOf(tensor.dtype()),
                    tame ? "noise" : "noise of wildly different sizes", really),
        Action::advice(
            fmt::format("Read the buffer as {0}, and convert its values to {1} instead of reinterpreting its bytes.",
                        really, nameOf(tensor.dtype())),
            fmt::format("Upstream: np.frombuffer(data, np.{}).astype(np.{})", really, nameOf(tensor.dtype())))};
}

/// The first position, in `order`, of the run at the item's end in which each channel keeps its last value.
Index tailStart(const ImageView& item, std::span<const Moments> moments, MemoryOrder order) {
    const bool planar = order == MemoryOrder::Planar;
    const Index lastY = item.height() - 1;
    const Index lastX = item.width() - 1;
    std::vector<double> values(item.width());
    // Memory that was never written holds zeros, which a later recipe turns into each channel's lowest value.
    const auto blankOf = [&](Index c) {
        const double last = item.at(c, lastY, lastX);
        return last == moments[c].min && last < 0 ? last : 0;
    };
    const auto writtenInRow = [&](Index c, Index y) {
        item.readRow(c, y, 0, values);
        const auto found =
            std::find_if(values.rbegin(), values.rend(), [blank = blankOf(c)](double value) { return value != blank; });
        return values.rend() - found;
    };
    for (Index plane = planar ? item.channels() - 1 : 0; plane >= 0; --plane) {
        for (Index y = lastY; y >= 0; --y) {
            Index written = writtenInRow(plane, y);
            for (Index c = 1; c < item.channels() && !planar; ++c)
                written = std::max<Index>(written, writtenInRow(c, y));
            if (written > 0)
                return planar ? plane * item.pixels() + y * item.width() + written
                              : (y * item.width() + written) * item.channels();
        }
    }
    return 0;
}

/// The share of a row's values that differ from the value at the channel's very end.
double busyShare(const ImageView& item, Index c, Index y) {
    std::vector<double> values(item.width());
    item.readRow(c, y, 0, values);
    const auto blank = std::ranges::count(values, item.at(c, item.height() - 1, item.width() - 1));
    return 1 - static_cast<double>(blank) / static_cast<double>(item.width());
}

} // namespace

std::optional<Finding> findMisreadBytes(const Tensor& tensor, const ImageView& view, Correction& correction) {
    // Photos are below the first, and a wrong reading is noise, near 1, unless some bytes happen to line up.
    constexpr double kSmooth = 0.5;
    constexpr double kMuchSmoother = 0.45;
    constexpr Index kFewestBytes = 1024;
    const bool packed = view.isPacked(MemoryOrder::Planar) || view.isPacked(MemoryOrder::Interleaved);
    if (!packed || tensor.bytes.size() < kFewestBytes || tensor.dtype() == DType::Bool)
        return std::nullopt;
    const auto as = [&](Encoding encoding) {
        return Sequence{tensor.bytes.data(), encoding, tensor.bytes.size() / sizeOf(encoding.dtype)};
    };
    const Index lag = view.column.stride / sizeOf(tensor.dtype());
    Texture declared = textureOf(as(tensor.encoding), lag > 0 && lag <= kMostColourChannels ? lag : 1);
    // Scrambled axes make the declared neighbours rough too, with the right dtype.
    for (const Index other : {1, 3})
        declared.roughness = std::min(declared.roughness, textureOf(as(tensor.encoding), other).roughness);
    // So do a Bayer mosaic and scrambled RGBA. These lags also line up the bytes of wider types, but never this well.
    constexpr double kVerySmooth = 0.35;
    for (const Index other : {2, 4})
        if (const double roughness = textureOf(as(tensor.encoding), other).roughness; roughness < kVerySmooth)
            declared.roughness = std::min(declared.roughness, roughness);
    const bool bytePixels = sizeOf(tensor.dtype()) > 1 && !(declared.tame && declared.roughness < kSmooth) &&
                            looksLikeBytePixels(tensor.bytes.data(), tensor.bytes.size());
    if (isFloat(tensor.dtype()) && bytePixels)
        return misread(tensor, "uint8", declared.tame);
    const auto isBetter = [&](Encoding encoding) {
        const Texture other = textureOf(as(encoding));
        return other.tame && other.roughness < (declared.tame ? kMuchSmoother * declared.roughness : kSmooth + 0.25);
    };
    // Two float16 values make a float32 that can pass for healthy, but no real float32 splits into two smooth halves.
    if (tensor.encoding == Encoding{DType::Float32}) {
        const Texture halves = textureOf(as({DType::Float16}), 1);
        const Texture triples = textureOf(as({DType::Float16}), 3);
        const bool lowHalvesUsed = meanGap(as({DType::UInt16}), 0, 2, 2) > 0;
        if (halves.tame && lowHalvesUsed && std::min(halves.roughness, triples.roughness) < kSmooth / 2 &&
            meanGap(as({DType::Float16}), 0, 2, 3) < 3 * meanGap(as({DType::Float16}), 1, 2, 6))
            return misread(tensor, "float16", declared.tame);
    }
    if (declared.tame && declared.roughness < kSmooth)
        return std::nullopt;

    if (sizeOf(tensor.dtype()) > 1 && isBetter({tensor.dtype(), !tensor.encoding.swapped})) {
        correction.repair = Correction::Repair::SwapBytes;
        return Finding{"misread-bytes",
                       Severity::Fault,
                       "the bytes of each value are in the wrong order",
                       "the values are noise, and a smooth picture once the bytes of each are reversed.",
                       {"Read the buffer in the other byte order.", Script().add(step::SwapBytes{})},
                       true};
    }
    for (const DType dtype :
         {DType::Float32, DType::Float16, DType::Float64, DType::Int32, DType::Int64, DType::UInt16}) {
        // Any smooth float is also a smooth integer, and the high half of a wide type is as smooth as the whole.
        const bool telling = dtype == DType::UInt16 ? sizeOf(tensor.dtype()) == 1 : dtype != tensor.dtype();
        if (telling && (declared.tame || isFloat(tensor.dtype()) || isFloat(dtype)) && isBetter({dtype}) &&
            (sizeOf(dtype) > sizeOf(tensor.dtype()) ? declared.roughness >= kSmooth : !declared.tame))
            return misread(tensor, nameOf(dtype), declared.tame);
    }
    return std::nullopt;
}

std::optional<Finding> findUnwrittenTail(const ImageView& item, std::span<const Moments> moments, MemoryOrder order) {
    // A smaller tail is as likely to be a dark floor.
    constexpr double kSmallestTail = 0.2;
    // A copy stops in the middle of data, whereas a drawing or mask fades out.
    constexpr double kBusyRow = 0.6;
    if (!isPictureSized(item))
        return std::nullopt;
    const bool planar = order == MemoryOrder::Planar && item.channels() > 1;
    const Index start = tailStart(item, moments, order);
    const double written = static_cast<double>(start) / static_cast<double>(item.itemSize());
    if (start == 0 || written > 1 - kSmallestTail)
        return std::nullopt;
    const Index pixel = planar ? start % item.pixels() : start / item.channels();
    const Index c = planar ? start / item.pixels() : 0;
    const Index y = pixel / item.width();
    const Index x = pixel % item.width();
    // A whole empty plane is a dead channel. Whole empty rows in every channel are what padding looks like.
    const bool allChannelsStop = !planar || (c > 0 && busyShare(item, 0, std::min(y + 1, item.height() - 1)) == 0);
    if (y == 0 || busyShare(item, c, y - 1) < kBusyRow)
        return std::nullopt;
    if (allChannelsStop &&
        (x == 0 || busyShare(item, c, y) * static_cast<double>(item.width()) < kBusyRow * static_cast<double>(x) ||
         item.at(c, y - 1, item.width() - 1) == item.at(c, y, item.width() - 1)))
        return std::nullopt;
    // Flat data, such as one-hot masks, can end anywhere.
    std::vector<double> before(item.width());
    item.readRow(c, y - 1, 0, before);
    std::ranges::sort(before);
    if (std::unique(before.begin(), before.end()) - before.begin() < 3)
        return std::nullopt;

    Finding finding{
        "partly-filled", Severity::Fault, "the end of the buffer was never written",
        fmt::format("the data stops at channel {}, row {}, column {}, after {} of the memory; the rest is empty.", c, y,
                    x, percentText(written)),
        Action::advice("Count the copy into the buffer in bytes, not in elements.",
                       "Upstream: memcpy(buffer, data, count * sizeof(*data))")};
    finding.region = Rect{0, y, item.width(), item.height() - y};
    return finding;
}

} // namespace ti
