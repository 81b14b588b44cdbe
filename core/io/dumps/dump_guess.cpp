#include "core/io/dumps/dump_guess.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/dumps/byte_clues.hpp"
#include "core/io/dumps/camera_frames.hpp"
#include "core/tensor/sequence.hpp"

#include <algorithm>
#include <cmath>

namespace ti {
namespace {

/// Narrower images have no row structure to find.
constexpr Index kShortestSide = 8;
/// An 8K frame of RGBA.
constexpr Index kLongestRow = 32768;
constexpr std::size_t kMostReadings = 6;
/// Above this roughness, the bytes read as noise in every type.
constexpr double kNoise = 0.8;

struct Typed {
    Sequence sequence;
    double roughness;
};

/// The encodings that make sense of the bytes, the smoothest first.
std::vector<Typed> likelyTypes(const Bytes& data, const DumpSpec& known) {
    struct Option {
        DType dtype;
        bool swapped;
        double handicap;
    };
    // Any bytes are valid integers, and the high half of a wide element is as smooth as the whole. So a float reading
    // in which every value is tame is strong evidence and gets a head start, the narrower the more: two float16
    // values make a tame float32, but half of a float32 is no tame float16.
    const std::vector<Option> options =
        known.dtype || known.yuv ? std::vector<Option>{{known.dtype.value_or(DType::UInt8), known.bigEndian, 1}}
                                 : std::vector<Option>{{DType::UInt8, false, 1},     {DType::Float32, false, 0.5},
                                                       {DType::Float16, false, 0.4}, {DType::BFloat16, false, 0.8},
                                                       {DType::Float64, false, 0.9}, {DType::UInt16, false, 2.5},
                                                       {DType::Int16, false, 2.6},   {DType::Int8, false, 1.5},
                                                       {DType::Int32, false, 0.5},   {DType::Int64, false, 0.45},
                                                       {DType::Float32, true, 0.9},  {DType::UInt16, true, 3}};
    const Sequence bytes{data.data(), {DType::UInt8}, data.size()};
    if (options.size() > 1 && interleavedYuvIn(bytes))
        return {{bytes, 0}};
    const bool counts = options.size() > 1 && looksLikeCounts(bytes);
    std::vector<Typed> types;
    for (const Option& option : options) {
        if (counts && option.dtype == DType::Float16)
            continue;
        const Sequence sequence{data.data(), {option.dtype, option.swapped}, data.size() / sizeOf(option.dtype)};
        const Texture texture = textureOf(sequence);
        const bool bytesAlone =
            sizeOf(option.dtype) > 1 && options.size() > 1 && looksLikeBytePixels(data.data(), data.size());
        if (sequence.size > 0 && (options.size() == 1 || (texture.tame && !bytesAlone)))
            types.push_back({sequence, texture.roughness * option.handicap + 1e-3 * option.handicap});
    }
    if (types.empty())
        reject("its {} are too few for one element", counted(data.size(), "byte"));
    std::ranges::stable_sort(types, {}, &Typed::roughness);
    return types;
}

struct Candidate {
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

    std::vector<Candidate> run() {
        if (std::ssize(m_gaps) > 2 * kShortestSide)
            for (const Index row : likelyRowLengths())
                addReadings(row);
        std::ranges::stable_sort(m_candidates, {}, &Candidate::cost);
        return m_candidates;
    }

private:
    /// The lags at which the values repeat best: the row length, its multiples and a few decoys.
    [[nodiscard]] std::vector<Index> likelyRowLengths() const {
        constexpr std::size_t kKept = 12;
        std::vector<std::pair<double, Index>> dips;
        for (Index lag = kShortestSide; lag + 4 < std::ssize(m_gaps); ++lag) {
            // Short lags are close in the same row, so a row length must be a dip, not merely low.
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
        const bool bytes = m_sequence.encoding.dtype == DType::UInt8;
        if (m_interleaved && row % 4 == 0 && whole)
            addFrames(*m_interleaved, {rows, row / 2}, (vertical + kTiny) * seamFactor(row, 4) * kWithChroma);
        else if (!m_interleaved && bytes && rows % 3 == 0 && row % 2 == 0 && whole)
            addYuv(row, rowsOfFrame(row, rows) / 3 * 2, vertical);
        if (m_base.yuv)
            return;
        for (const Index channels : {1, 3, 4}) {
            if (row % channels != 0 || row / channels < kShortestSide)
                continue;
            const double cost = (vertical + kTiny) * seamFactor(row, channels) * interleavingFactor(channels);
            if (channels > 1) {
                add({rows, row / channels, channels}, cost);
                continue;
            }
            const bool planar = whole && rows % 3 == 0 && rows / 3 >= kShortestSide && planesAgree(row, rows / 3);
            add({rows, row}, planar ? cost * kRunnerUp : cost);
            if (whole && rows % 3 == 0)
                add({3, rows / 3, row}, planar ? cost : cost * kRunnerUp);
        }
    }

    /// Under 1 where the step from a row's end to the next row's start is a jump, as it is in an image.
    [[nodiscard]] double seamFactor(Index row, Index channels) const {
        // Softened and bounded, since an image with like edges left and right has no seam either.
        constexpr double kStrongestSeam = 0.25;
        constexpr double kSeamWeight = 0.35;
        const double seam = meanGap(m_sequence, row - channels, row, channels);
        return std::pow(std::clamp((m_gaps[channels] + kTiny) / (seam + kTiny), kStrongestSeam, 1.0), kSeamWeight);
    }

    /// In one plane the gap grows with the lag. Among interleaved channels it drops at each whole pixel.
    [[nodiscard]] double interleavingFactor(Index channels) const {
        // In one plane the gap never drops, so a slight drop shows three channels. Four are rarer, and must be clear.
        constexpr double kDropOfThree = 0.98;
        constexpr double kDropOfFour = 0.9;
        constexpr double kMarginForFour = 0.85;
        // Within a grey pixel nothing changes but noise, so half the change between pixels is generous.
        constexpr double kWithinGreyPixel = 0.5;
        // Enough to outweigh any seam, while the other channel counts stay on the list.
        constexpr double kOtherChannels = 3;
        const auto dropAt = [&](Index period) {
            const Index lag = period == 3 ? 9 : 8;
            double beside = std::min(m_gaps[lag - 1], m_gaps[lag + 1]);
            if (period == 4) // Against every other phase, since NV12's chroma pairs drop at each even lag.
                beside = std::min(beside, m_gaps[lag + 2]) * kMarginForFour;
            return (m_gaps[lag] + kTiny) / (beside + kTiny);
        };
        // A grey image stored as RGB has no such drop, but changes only at every third element.
        const bool greyTriples = meanGap(m_sequence, 0, 3, 1) + meanGap(m_sequence, 1, 3, 1) <
                                 kWithinGreyPixel * meanGap(m_sequence, 2, 3, 1);
        const bool three = greyTriples || dropAt(3) < kDropOfThree;
        Index likeliest = three ? 3 : 1;
        if (dropAt(4) < std::min(dropAt(3), kDropOfFour))
            likeliest = 4;
        return channels == likeliest ? 1 : kOtherChannels;
    }

    /// Whether the three thirds show the same edges, as the planes of one image do.
    [[nodiscard]] bool planesAgree(Index row, Index height) const {
        constexpr double kSameEdges = 0.35; // Colour planes give 0.7 to 1, thirds of a grey image about 0.
        return edgeCorrelation(m_sequence, row * height, row * height) > kSameEdges;
    }

    /// The rows of one 4:2:0 frame among several. The values jump where its chroma starts, and where that ends.
    [[nodiscard]] Index rowsOfFrame(Index width, Index rows) const {
        // Rows across such a border are unrelated, and five or more times as far apart as those within a plane.
        constexpr double kJump = 3;
        const auto jumpsAt = [&](Index row) {
            return meanGap(m_sequence.part((row - 1) * width, 2 * width), 0, 1, width) > kJump * m_gaps[width];
        };
        for (Index frame = 3 * kShortestSide; frame <= rows / 2; frame += 3) {
            if (rows % frame != 0 || !jumpsAt(frame / 3 * 2) || !jumpsAt(frame) || !jumpsAt(rows - frame / 3))
                continue;
            if (offCentre(m_sequence.part(frame / 3 * 2 * width, frame / 3 * width)) < kChromaReach)
                return frame;
        }
        return rows;
    }

    /// 4:2:0 chroma fills the last third with values near 128 that vary far less than the luma.
    void addYuv(Index width, Index height, double vertical) {
        // A photo's chroma stays nearer to 128 than its luma does.
        constexpr double kChromaOverLuma = 0.75;
        // Ranks the formats by whether U and V alternate.
        constexpr double kOtherPacking = 1.2;
        if (height % 2 != 0 || (m_base.dtype && !m_preferYuv && interleavingFactor(1) > 1))
            return;
        const Sequence chroma = m_sequence.part(width * height, width * height / 2);
        const Sequence luma = m_sequence.part(0, width * height);
        const bool paired = meanGap(chroma, 0, 7, 2) < meanGap(chroma, 0, 7, 1);
        const bool halfRows = meanGap(chroma, 0, 7, width / 2) < meanGap(chroma, 0, 7, width);
        const bool chromaLike = offCentre(chroma) < kChromaReach &&
                                offCentre(chroma) < kChromaOverLuma * offCentre(luma) && (paired || halfRows) &&
                                !planesAgree(width, height / 2);
        const double cost =
            (vertical + kTiny) * seamFactor(width, 1) * (chromaLike || m_preferYuv ? kWithChroma : kWithoutChroma);
        if (m_base.yuv) {
            addFrames(*m_base.yuv, {height, width}, cost);
            return;
        }
        for (const YuvFormat format : {YuvFormat::Nv12, YuvFormat::Nv21, YuvFormat::I420, YuvFormat::Yv12}) {
            const bool planar = infoOf(format).packing == YuvInfo::Packing::Planar;
            addFrames(format, {height, width}, cost * (planar == paired ? kOtherPacking : 1));
        }
    }

    void addFrames(YuvFormat format, Shape shape, double cost) {
        Candidate& candidate = add(std::move(shape), cost);
        candidate.spec.dtype.reset();
        candidate.spec.yuv = format;
    }

    Candidate& add(Shape shape, double cost) {
        m_candidates.push_back({m_base, cost});
        m_candidates.back().spec.shape = std::move(shape);
        return m_candidates.back();
    }

    /// A photo's chroma stays this near to 128 on average, in levels.
    static constexpr double kChromaReach = 40;
    /// Chroma is strong evidence either way, since the grey reading has the very same rows.
    static constexpr double kWithChroma = 0.3;
    static constexpr double kWithoutChroma = 4;
    /// A dump nearly always holds whole rows, so a ragged reading must be clearly smoother to win.
    static constexpr double kRaggedPenalty = 1.5;
    /// Puts a reading just behind the one that shares its rows.
    static constexpr double kRunnerUp = 1.1;
    /// Keeps ratios of gaps defined on flat images.
    static constexpr double kTiny = 1e-12;

    Sequence m_sequence;
    DumpSpec m_base;
    bool m_preferYuv;
    std::optional<YuvFormat> m_interleaved;
    std::vector<double> m_gaps;
    std::vector<Candidate> m_candidates;
};

/// The camera format of a dump whose height and width are known, if it has one.
std::optional<YuvFormat> guessFrameFormat(const Bytes& data, const Shape& shape, bool preferYuv) {
    if (shape.size() != 2)
        return std::nullopt;
    const Sequence bytes{data.data(), {DType::UInt8}, data.size()};
    if (const std::optional<YuvFormat> interleaved = interleavedYuvIn(bytes))
        return data.size() / 2 >= elementCount(shape) ? interleaved : std::nullopt;
    const Index pixels = elementCount(shape);
    // No plain dtype has one and a half bytes. Any multiple of that might be one, unless the name says YUV.
    const bool oneFrame = data.size() - pixels == pixels / 2;
    if (pixels < 4 || data.size() - pixels < pixels / 2 || !(oneFrame || preferYuv))
        return std::nullopt;
    const Sequence chroma = bytes.part(data.size() - pixels / 2, pixels / 2);
    return meanGap(chroma, 0, 7, 2) < meanGap(chroma, 0, 7, 1) ? YuvFormat::Nv12 : YuvFormat::I420;
}

/// With a shape but no dtype, the size leaves only the types of one width.
std::vector<DumpSpec> guessTypeOnly(const Bytes& data, const DumpSpec& known, bool preferYuv) {
    std::vector<DumpSpec> readings;
    for (const Typed& type : likelyTypes(data, known)) {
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
        reject("the shape {} has {} elements, and no likely dtype makes that the file's {} bytes; give --dtype",
               shapeText(known.shape), elementCount(known.shape), data.size());
    return readings;
}

std::vector<DumpSpec> guessShape(const Bytes& data, const DumpSpec& known, bool preferYuv) {
    DumpSpec base = known;
    if (preferYuv && !base.dtype && !base.yuv)
        base.dtype = DType::UInt8;
    const std::vector<Typed> types = likelyTypes(data, base);
    std::vector<DumpSpec> readings;
    for (const Typed& type : types) {
        // The likeliest type gets most of the places, and each runner-up one.
        const std::size_t room = readings.empty() ? kMostReadings - 2 : 1;
        const std::vector<Candidate> found = ShapeSearch(type.sequence, base, preferYuv).run();
        for (const Candidate& candidate : std::span(found).first(std::min(found.size(), room)))
            readings.push_back(candidate.spec);
        if (readings.size() >= kMostReadings || type.roughness > kNoise)
            break;
    }
    if (readings.empty()) {
        if (known.yuv)
            reject("no {} frame size fits its {} bytes; give --shape HEIGHT,WIDTH", nameOf(*known.yuv), data.size());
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
    // A stated format keeps its stated range.
    for (DumpSpec& reading : readings)
        if (reading.yuv && !known.yuv && !reading.fullRange)
            reading.fullRange =
                usesFullRange(data, FrameLayout::packed(*reading.yuv, reading.shape[0], reading.shape[1]));
    return readings;
}

} // namespace ti
