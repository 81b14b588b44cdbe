#include "core/io/dumps/dump_guess.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/user_options.hpp"
#include "core/io/dumps/byte_clues.hpp"
#include "core/io/dumps/camera_frames.hpp"
#include "core/tensor/sequence.hpp"

#include <algorithm>
#include <cmath>

namespace ti {
namespace {

/// Narrower images have no row structure to find.
constexpr Index kShortestSide = 8;
/// The row length of an 8K RGBA frame.
constexpr Index kLongestRow = 32768;
constexpr std::size_t kMostReadings = 6;
/// Above this roughness, the bytes read as noise in every type.
constexpr double kNoise = 0.8;

struct TypeCandidate {
    Sequence sequence;
    double roughness;
};

/// The encodings that make sense of the bytes, the smoothest first.
std::vector<TypeCandidate> likelyTypes(const Bytes& data, const DumpSpec& known) {
    struct Option {
        DType dtype;
        bool swapped;
        double penalty;
    };
    // Any bytes are valid integers, and the high half of a wide element is as smooth as the whole element. So it is
    // strong evidence if all values are plausible as floats, and floats get a lower penalty. Narrower floats get the
    // lowest, because two float16 values make a plausible float32, but half of a float32 is not a plausible float16.
    std::vector<Option> options{
        {DType::UInt8, false, 1},      {DType::Float32, false, 0.5}, {DType::Float16, false, 0.4},
        {DType::BFloat16, false, 0.8}, {DType::Float64, false, 0.9}, {DType::UInt16, false, 2.5},
        {DType::Int16, false, 2.6},    {DType::Int8, false, 1.5},    {DType::Int32, false, 0.5},
        {DType::Int64, false, 0.45},   {DType::Float32, true, 0.9},  {DType::UInt16, true, 3}};
    const bool typeIsKnown = known.dtype || known.yuv;
    if (typeIsKnown)
        options = {Option{known.dtype.value_or(DType::UInt8), known.bigEndian, 1}};
    const Sequence bytes{data.data(), {DType::UInt8}, data.size()};
    if (!typeIsKnown && interleavedYuvIn(bytes))
        return {{bytes, 0}};
    const bool counts = !typeIsKnown && looksLikeSensorCounts(bytes);
    std::vector<TypeCandidate> types;
    for (const Option& option : options) {
        if (counts && option.dtype == DType::Float16)
            continue;
        const Sequence sequence{data.data(), {option.dtype, option.swapped}, data.size() / sizeOf(option.dtype)};
        const Texture texture = textureOf(sequence);
        const bool holdsBytePixels =
            sizeOf(option.dtype) > 1 && !typeIsKnown && looksLikeBytePixels(data.data(), data.size());
        const bool isLikely = typeIsKnown || (texture.plausible && !holdsBytePixels);
        if (sequence.size > 0 && isLikely)
            types.push_back({sequence, texture.roughness * option.penalty + 1e-3 * option.penalty});
    }
    if (types.empty())
        reject("its {} are too few for one element", counted(data.size(), "byte"));
    std::ranges::stable_sort(types, {}, &TypeCandidate::roughness);
    return types;
}

struct ShapeCandidate {
    DumpSpec spec;
    double cost;
};

class ShapeSearch {
public:
    ShapeSearch(const Sequence& sequence, DumpSpec known, bool preferYuv)
        : m_sequence(sequence), m_base(std::move(known)), m_preferYuv(preferYuv || m_base.yuv),
          m_gaps(gapsByLag(sequence, std::min(kLongestRow, sequence.size / kShortestSide) + 8)) {
        m_base.dtype = m_base.yuv ? std::nullopt : std::optional(sequence.encoding.dtype);
        m_base.bigEndian = sequence.encoding.swapped;
        m_base.allowLeftover = true;
        if (m_base.yuv && infoOf(*m_base.yuv).isInterleaved())
            m_interleaved = m_base.yuv;
        else if (!m_base.yuv && sequence.encoding.dtype == DType::UInt8)
            m_interleaved = interleavedYuvIn(sequence);
    }

    std::vector<ShapeCandidate> run() {
        if (std::ssize(m_gaps) > 2 * kShortestSide)
            for (const Index row : likelyRowLengths())
                addReadings(row);
        std::ranges::stable_sort(m_candidates, {}, &ShapeCandidate::cost);
        return m_candidates;
    }

private:
    /// The lags with the smallest gaps. They include the row length, its multiples and a few false matches.
    [[nodiscard]] std::vector<Index> likelyRowLengths() const {
        constexpr std::size_t kKept = 12;
        std::vector<std::pair<double, Index>> dips;
        for (Index lag = kShortestSide; lag + 4 < std::ssize(m_gaps); ++lag) {
            // Short lags stay within a row and always have small gaps, so a row length must be a dip in the gaps and
            // not merely low.
            const bool dip = m_gaps[lag] < m_gaps[lag / 2 / 12 * 12 + lag % 12] || m_sequence.size % lag == 0;
            if (dip)
                dips.emplace_back(m_gaps[lag] * (m_sequence.size % lag == 0 ? 1 : kRaggedPenalty), lag);
        }
        std::ranges::sort(dips);
        std::vector<Index> rows;
        for (const auto& [gap, lag] : std::span(dips).first(std::min(dips.size(), kKept)))
            rows.push_back(lag);
        return rows;
    }

    void addReadings(Index row) {
        const Index rows = m_sequence.size / row;
        const bool whole = m_sequence.size % row == 0;
        const double vertical = m_gaps[row] * (whole ? 1 : kRaggedPenalty);
        const bool fits420 = m_sequence.encoding.dtype == DType::UInt8 && rows % 3 == 0 && row % 2 == 0;
        if (m_interleaved && row % 4 == 0 && whole)
            addFrames(*m_interleaved, {rows, row / 2}, (vertical + kEpsilon) * seamFactor(row, 4) * kWithChroma);
        else if (!m_interleaved && fits420 && whole)
            addYuv(row, rowsOfFrame(row, rows) / 3 * 2, vertical);
        if (m_base.yuv)
            return;
        for (const Index channels : {1, 3, 4}) {
            if (row % channels != 0 || row / channels < kShortestSide)
                continue;
            const double cost = (vertical + kEpsilon) * seamFactor(row, channels) * interleavingFactor(channels);
            if (channels > 1) {
                add({rows, row / channels, channels}, cost);
                continue;
            }
            const bool planar = whole && rows % 3 == 0 && rows / 3 >= kShortestSide && planesAgree(row, rows / 3);
            add({rows, row}, planar ? cost * kRunnerUpPenalty : cost);
            if (whole && rows % 3 == 0)
                add({3, rows / 3, row}, planar ? cost : cost * kRunnerUpPenalty);
        }
    }

    /// A cost factor that is below 1 if the values jump from the end of a row to the start of the next, as they do in
    /// an image.
    [[nodiscard]] double seamFactor(Index row, Index channels) const {
        // The factor is softened and bounded, since an image with similar left and right edges has no such jump either.
        constexpr double kStrongestSeam = 0.25;
        constexpr double kSeamWeight = 0.35;
        const double seam = meanGap(m_sequence, row - channels, row, channels);
        return std::pow(std::clamp((m_gaps[channels] + kEpsilon) / (seam + kEpsilon), kStrongestSeam, 1.0),
                        kSeamWeight);
    }

    /// A cost factor that is 1 for the likeliest channel count. In a single plane the gap grows with the lag, whereas
    /// with interleaved channels it drops at each whole pixel.
    [[nodiscard]] double interleavingFactor(Index channels) const {
        // In a single plane the gap never drops, so a slight drop indicates three channels. Four channels are rarer,
        // and need a clear drop.
        constexpr double kDropOfThree = 0.98;
        constexpr double kDropOfFour = 0.9;
        constexpr double kMarginForFour = 0.85;
        // The channels of a grey pixel differ only by noise, so half the change between pixels is a generous limit.
        constexpr double kWithinGreyPixel = 0.5;
        // This outweighs any seam factor, but keeps the other channel counts on the list.
        constexpr double kOtherChannelsPenalty = 3;
        const auto dropAt = [&](Index period) {
            const Index lag = period == 3 ? 9 : 8;
            double beside = std::min(m_gaps[lag - 1], m_gaps[lag + 1]);
            if (period == 4) // Compare with all other phases, since NV12's chroma pairs cause a drop at every even lag.
                beside = std::min(beside, m_gaps[lag + 2]) * kMarginForFour;
            return (m_gaps[lag] + kEpsilon) / (beside + kEpsilon);
        };
        // A grey image stored as RGB has no such drop, but changes only at every third element.
        const bool greyTriples = meanGap(m_sequence, 0, 3, 1) + meanGap(m_sequence, 1, 3, 1) <
                                 kWithinGreyPixel * meanGap(m_sequence, 2, 3, 1);
        const bool three = greyTriples || dropAt(3) < kDropOfThree;
        Index likeliest = three ? 3 : 1;
        if (dropAt(4) < std::min(dropAt(3), kDropOfFour))
            likeliest = 4;
        return channels == likeliest ? 1 : kOtherChannelsPenalty;
    }

    /// Whether the three thirds show the same edges, as the planes of one image do.
    [[nodiscard]] bool planesAgree(Index row, Index height) const {
        constexpr double kSameEdges = 0.35; // Colour planes give 0.7 to 1, thirds of a grey image about 0.
        return edgeCorrelation(m_sequence, row * height, row * height) > kSameEdges;
    }

    /// The number of rows in one 4:2:0 frame, if the file holds several. The values jump where a frame's chroma starts
    /// and where it ends.
    [[nodiscard]] Index rowsOfFrame(Index width, Index rows) const {
        // The rows on the two sides of such a border are unrelated, and differ five or more times as much as rows
        // within a plane.
        constexpr double kJump = 3;
        const auto jumpsAt = [&](Index row) {
            return meanGap(m_sequence.part((row - 1) * width, 2 * width), 0, 1, width) > kJump * m_gaps[width];
        };
        for (Index frame = 3 * kShortestSide; frame <= rows / 2; frame += 3) {
            if (rows % frame != 0 || !jumpsAt(frame / 3 * 2) || !jumpsAt(frame) || !jumpsAt(rows - frame / 3))
                continue;
            if (meanDistanceFrom128(m_sequence.part(frame / 3 * 2 * width, frame / 3 * width)) < kLargestChromaDistance)
                return frame;
        }
        return rows;
    }

    /// 4:2:0 chroma fills the last third with values near 128 that vary far less than the luma.
    void addYuv(Index width, Index height, double vertical) {
        // A photo's chroma stays nearer to 128 than its luma does.
        constexpr double kChromaOverLuma = 0.75;
        // Ranks the formats by whether U and V alternate.
        constexpr double kOtherPackingPenalty = 1.2;
        if (height % 2 != 0)
            return;
        if (m_base.dtype && !m_preferYuv && interleavingFactor(1) > 1)
            return;
        const Sequence chroma = m_sequence.part(width * height, width * height / 2);
        const Sequence luma = m_sequence.part(0, width * height);
        const bool paired = meanGap(chroma, 0, 7, 2) < meanGap(chroma, 0, 7, 1);
        const bool halfRows = meanGap(chroma, 0, 7, width / 2) < meanGap(chroma, 0, 7, width);
        const double distance = meanDistanceFrom128(chroma);
        const bool near128 =
            distance < kLargestChromaDistance && distance < kChromaOverLuma * meanDistanceFrom128(luma);
        const bool chromaLike = near128 && (paired || halfRows) && !planesAgree(width, height / 2);
        const double cost =
            (vertical + kEpsilon) * seamFactor(width, 1) * (chromaLike || m_preferYuv ? kWithChroma : kWithoutChroma);
        if (m_base.yuv) {
            addFrames(*m_base.yuv, {height, width}, cost);
            return;
        }
        for (const YuvFormat format : {YuvFormat::Nv12, YuvFormat::Nv21, YuvFormat::I420, YuvFormat::Yv12}) {
            const bool planar = infoOf(format).packing == YuvInfo::Packing::Planar;
            addFrames(format, {height, width}, cost * (planar == paired ? kOtherPackingPenalty : 1));
        }
    }

    void addFrames(YuvFormat format, Shape shape, double cost) {
        ShapeCandidate& candidate = add(std::move(shape), cost);
        candidate.spec.dtype.reset();
        candidate.spec.yuv = format;
    }

    ShapeCandidate& add(Shape shape, double cost) {
        m_candidates.push_back({m_base, cost});
        m_candidates.back().spec.shape = std::move(shape);
        return m_candidates.back();
    }

    /// A photo's chroma stays this near to 128 on average, in levels.
    static constexpr double kLargestChromaDistance = 40;
    /// The presence or absence of chroma is strong evidence, since the grey reading has exactly the same rows.
    static constexpr double kWithChroma = 0.3;
    static constexpr double kWithoutChroma = 4;
    /// A dump nearly always holds whole rows, so a reading with a partial last row must be clearly smoother to win.
    static constexpr double kRaggedPenalty = 1.5;
    /// Ranks a reading just behind the other reading with the same row length.
    static constexpr double kRunnerUpPenalty = 1.1;
    /// Keeps ratios of gaps defined on flat images.
    static constexpr double kEpsilon = 1e-12;

    Sequence m_sequence;
    DumpSpec m_base;
    bool m_preferYuv;
    std::optional<YuvFormat> m_interleaved;
    std::vector<double> m_gaps;
    std::vector<ShapeCandidate> m_candidates;
};

/// The camera format of a dump whose height and width are known, if it has one.
std::optional<YuvFormat> guessFrameFormat(const Bytes& data, const Shape& shape, bool preferYuv) {
    if (shape.size() != 2)
        return std::nullopt;
    const Sequence bytes{data.data(), {DType::UInt8}, data.size()};
    if (const std::optional<YuvFormat> interleaved = interleavedYuvIn(bytes))
        return data.size() / 2 >= elementCount(shape) ? interleaved : std::nullopt;
    const Index pixels = elementCount(shape);
    // No plain dtype has 1.5 bytes per pixel, so one frame must be YUV. A larger size could be a plain dtype, and is
    // taken as YUV only if the file name says so.
    const bool oneFrame = data.size() - pixels == pixels / 2;
    const bool tooSmall = pixels < 4 || data.size() - pixels < pixels / 2;
    if (tooSmall || !(oneFrame || preferYuv))
        return std::nullopt;
    const Sequence chroma = bytes.part(data.size() - pixels / 2, pixels / 2);
    return meanGap(chroma, 0, 7, 2) < meanGap(chroma, 0, 7, 1) ? YuvFormat::Nv12 : YuvFormat::I420;
}

/// With a shape but no dtype, the file size determines the element size.
std::vector<DumpSpec> guessTypeOnly(const Bytes& data, const DumpSpec& known, bool preferYuv) {
    std::vector<DumpSpec> readings;
    for (const TypeCandidate& type : likelyTypes(data, known)) {
        if (byteCount(type.sequence.encoding.dtype, known.shape) != data.size())
            continue;
        readings.push_back(known);
        readings.back().dtype = type.sequence.encoding.dtype;
        readings.back().bigEndian = type.sequence.encoding.swapped;
    }
    if (const auto format = readings.empty() ? guessFrameFormat(data, known.shape, preferYuv) : std::nullopt) {
        readings.push_back(known);
        readings.back().yuv = format;
    }
    if (readings.empty())
        reject(
            "the shape {} has {} elements, and no likely dtype makes that the file's {} bytes; state the dtype with {}",
            shapeText(known.shape), elementCount(known.shape), data.size(), optionText(UserOption::DType));
    return readings;
}

std::vector<DumpSpec> guessShape(const Bytes& data, const DumpSpec& known, bool preferYuv) {
    DumpSpec base = known;
    if (preferYuv && !base.dtype && !base.yuv)
        base.dtype = DType::UInt8;
    const std::vector<TypeCandidate> types = likelyTypes(data, base);
    std::vector<DumpSpec> readings;
    for (const TypeCandidate& type : types) {
        // The likeliest dtype gets most of the readings, and each other dtype gets one.
        const std::size_t room = readings.empty() ? kMostReadings - 2 : 1;
        const std::vector<ShapeCandidate> found = ShapeSearch(type.sequence, base, preferYuv).run();
        for (const ShapeCandidate& candidate : std::span(found).first(std::min(found.size(), room)))
            readings.push_back(candidate.spec);
        if (readings.size() >= kMostReadings || type.roughness > kNoise)
            break;
    }
    if (readings.empty()) {
        if (known.yuv)
            reject("no {} frame size fits its {} bytes; state the height and width with {}", nameOf(*known.yuv),
                   data.size(), optionText(UserOption::Sizes));
        base.dtype = types.front().sequence.encoding.dtype;
        base.bigEndian = types.front().sequence.encoding.swapped;
        base.shape = {1, types.front().sequence.size};
        base.allowLeftover = true;
        readings.push_back(base);
    }
    return readings;
}

} // namespace

std::vector<DumpSpec> guessDump(const Bytes& bytes, const DumpSpec& known, bool preferYuv) {
    const Bytes data = bytes.from(known.offset);
    std::vector<DumpSpec> readings =
        known.shape.empty() ? guessShape(data, known, preferYuv) : guessTypeOnly(data, known, preferYuv);
    // The range is only guessed if the user did not state the YUV format.
    for (DumpSpec& reading : readings)
        if (reading.yuv && !known.yuv && !reading.fullRange)
            reading.fullRange =
                usesFullRange(data, FrameLayout::packed(*reading.yuv, reading.shape[0], reading.shape[1]));
    return readings;
}

} // namespace ti
