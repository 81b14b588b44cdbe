#include "core/compare/metrics/metrics.hpp"

#include "core/platform/parallel.hpp"
#include "core/stats/moments.hpp"

#include <cstring>

namespace ti {
namespace {

constexpr Index kBlock = 2048;
/// Elements per task: enough to hide the task's overhead, and few enough to split one large image between cores.
constexpr Index kBand = 1 << 20;

/// Consecutive elements of one channel, starting at (c, y, x).
struct ElementRun {
    const ImageView& view;
    Index c;
    Index y;
    Index x;

    /// Points into the tensor if it holds contiguous native float32, and otherwise converts into `buffer`.
    const float* floats(std::span<float> buffer) const {
        const std::byte* first = view.address(c, y, x);
        if (view.encoding == Encoding{DType::Float32} && view.column.stride == sizeof(float) &&
            reinterpret_cast<std::uintptr_t>(first) % alignof(float) == 0)
            return reinterpret_cast<const float*>(first);
        view.readRow(c, y, x, buffer);
        return buffer.data();
    }
};

/// The absolute error of one pair of elements. It is infinite if a NaN or Inf is not matched by the same value.
double errorOf(double expected, double actual) {
    if (std::isfinite(expected) && std::isfinite(actual))
        return std::abs(actual - expected);
    return expected == actual || (std::isnan(expected) && std::isnan(actual)) ? 0 : kInfinity;
}

/// Whether both are 64-bit integers. A double holds only 53 bits of those, and timestamps and hashes have more.
bool areWideIntegers(const ImageView& a, const ImageView& b) {
    const auto isWide = [](DType dtype) { return dtype == DType::Int64 || dtype == DType::UInt64; };
    return isWide(a.encoding.dtype) && isWide(b.encoding.dtype);
}

long double wideIntegerAt(const ImageView& view, Index c, Index y, Index x) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, view.address(c, y, x), sizeof(bits));
    if (view.encoding.swapped)
        bits = __builtin_bswap64(bits);
    if (view.encoding.dtype == DType::Int64)
        return static_cast<long double>(static_cast<std::int64_t>(bits));
    return static_cast<long double>(bits);
}

/// The error between two 64-bit integers at this offset in the runs, without the rounding of a conversion to double.
double exactErrorOf(const ElementRun& a, const ElementRun& b, Index at, const ErrorTerms& terms) {
    const long double expected = wideIntegerAt(a.view, a.c, a.y, a.x + at) * terms.gain + terms.offset;
    return static_cast<double>(std::abs(wideIntegerAt(b.view, b.c, b.y, b.x + at) - expected));
}

ErrorSums sumsOf(double expected, double actual, double error, const ErrorTerms& terms) {
    const bool outside = error > terms.absoluteTolerance + terms.relativeTolerance * std::abs(expected);
    return {.largest = error,
            .absolute = error,
            .squared = error * error,
            .outside = outside ? 1.0 : 0.0,
            .product = expected * actual,
            .expectedEnergy = expected * expected,
            .actualEnergy = actual * actual};
}

class RunComparer {
public:
    Errors compare(const ElementRun& a, const ElementRun& b, Index count, const ErrorTerms& terms) {
        Errors errors{{}, count};
        Index done = 0;
        if (fitsFloat32(a.view.encoding.dtype) && fitsFloat32(b.view.encoding.dtype)) {
            done = count / 8 * 8;
            errors.sums = sumErrors(a.floats(std::span(m_floatsA).first(done)),
                                    b.floats(std::span(m_floatsB).first(done)), done, terms);
            if (!std::isfinite(errors.sums.absolute)) {
                errors.sums = {};
                done = 0;
            }
        }
        if (done == count)
            return errors;
        a.view.readRow(a.c, a.y, a.x + done, std::span(m_doublesA).first(count - done));
        b.view.readRow(b.c, b.y, b.x + done, std::span(m_doublesB).first(count - done));
        const bool isWide = areWideIntegers(a.view, b.view);
        for (Index at = 0; at < count - done; ++at) {
            const double expected = m_doublesA[at] * terms.gain + terms.offset;
            const double actual = m_doublesB[at];
            const double error = isWide ? exactErrorOf(a, b, done + at, terms) : errorOf(expected, actual);
            if (std::isinf(error))
                errors.merge({.sums = {.outside = 1}, .unmatched = 1});
            else if (std::isfinite(actual))
                errors.merge({sumsOf(expected, actual, error, terms)});
        }
        return errors;
    }

private:
    std::vector<float> m_floatsA = std::vector<float>(kBlock);
    std::vector<float> m_floatsB = std::vector<float>(kBlock);
    std::vector<double> m_doublesA = std::vector<double>(kBlock);
    std::vector<double> m_doublesB = std::vector<double>(kBlock);
};

struct PartialMetrics {
    std::vector<Errors> channels;
    double worstError = 0;
    Position worst;
    std::vector<Index> itemsOutside;

    void merge(const PartialMetrics& other) {
        channels.resize(std::max(channels.size(), other.channels.size()));
        for (std::size_t c = 0; c < other.channels.size(); ++c)
            channels[c].merge(other.channels[c]);
        if (other.worstError > worstError) {
            worstError = other.worstError;
            worst = other.worst;
        }
        for (const Index item : other.itemsOutside)
            if (itemsOutside.empty() || itemsOutside.back() != item)
                itemsOutside.push_back(item);
    }
};

PartialMetrics measureRows(const Aligned& pair, Index item, Index top, Index bottom, Tolerance tolerance) {
    RunComparer measurer;
    PartialMetrics partial{std::vector<Errors>(pair.b.channels())};
    const Index width = pair.b.width();
    const auto rowsAdjoin = [&](const ImageView& view) { return view.row.stride == width * view.column.stride; };
    const Index rowsPerRun = rowsAdjoin(pair.a) && rowsAdjoin(pair.b) ? bottom - top : 1;
    Index worstCount = 0;
    for (Index c = 0; c < pair.b.channels(); ++c) {
        const ErrorTerms terms{pair.affine[c].gain, pair.affine[c].offset, tolerance.absolute, tolerance.relative};
        for (Index y = top; y < bottom; y += rowsPerRun) {
            for (Index x = 0; x < rowsPerRun * width; x += kBlock) {
                const Index count = std::min(kBlock, rowsPerRun * width - x);
                const Errors errors =
                    measurer.compare({pair.a, pair.channels[c], y, x}, {pair.b, c, y, x}, count, terms);
                partial.channels[c].merge(errors);
                if (const double error = errors.unmatched > 0 ? kInfinity : errors.largest();
                    error > partial.worstError) {
                    partial.worstError = error;
                    partial.worst = {item, c, y, x};
                    worstCount = count;
                }
            }
        }
        if (partial.channels[c].sums.outside > 0)
            partial.itemsOutside = {item};
    }
    // So far only the block with the worst error is known, so find the element within it.
    const Position block = partial.worst;
    double largest = 0;
    for (Index x = block.column; x < block.column + worstCount; ++x) {
        const ElementRun a{pair.a, pair.channels[block.channel], block.row, x};
        const ElementRun b{pair.b, block.channel, block.row, x};
        const auto& affine = pair.affine[block.channel];
        const double error = areWideIntegers(pair.a, pair.b)
                                 ? exactErrorOf(a, b, 0, {affine.gain, affine.offset})
                                 : errorOf(affine(a.view.at(a.c, a.y, a.x)), b.view.at(b.c, b.y, b.x));
        if (error > largest) {
            largest = error;
            partial.worst = {item, block.channel, pair.regionOfB.top + block.row + x / width,
                             pair.regionOfB.left + x % width};
        }
    }
    return partial;
}

PartialMetrics measureItem(const Aligned& pair, Index item, Tolerance tolerance, const Control& control) {
    const Index rows = std::max<Index>(kBand / (pair.b.width() * pair.b.channels()), 1);
    std::vector<PartialMetrics> bands(ceilDiv(pair.b.height(), rows));
    parallelFor(std::ssize(bands), control, [&](Index band) {
        bands[band] = measureRows(pair, item, band * rows, std::min((band + 1) * rows, pair.b.height()), tolerance);
    });
    PartialMetrics whole;
    for (const PartialMetrics& band : bands)
        whole.merge(band);
    return whole;
}

} // namespace

void Errors::merge(const Errors& other) {
    sums.largest = std::max(sums.largest, other.sums.largest);
    for (const auto field : {&ErrorSums::absolute, &ErrorSums::squared, &ErrorSums::outside, &ErrorSums::product,
                             &ErrorSums::expectedEnergy, &ErrorSums::actualEnergy})
        sums.*field += other.sums.*field;
    count += other.count;
    unmatched += other.unmatched;
}

double Errors::rms() const {
    return std::sqrt(sums.squared / static_cast<double>(count));
}

double Errors::cosine() const {
    return std::clamp(sums.product / std::sqrt(sums.expectedEnergy) / std::sqrt(sums.actualEnergy), -1.0, 1.0);
}

double Errors::psnr(double peak) const {
    return 20 * std::log10(peak / rms());
}

Errors Metrics::inLevels() const {
    Errors total;
    for (Index c = 0; c < std::ssize(channels); ++c) {
        Errors errors = channels[c];
        const double scale = levels.value_or(Scaling{}).deviationOf(c);
        errors.sums.largest *= scale;
        errors.sums.absolute *= scale;
        errors.sums.squared *= scale * scale;
        total.merge(errors);
    }
    return total;
}

Metrics measure(Index items, const AlignedItem& alignedItem, Tolerance tolerance, const Control& control) {
    constexpr Index kMostTasks = 256;
    std::vector<PartialMetrics> partials(std::min(items, kMostTasks));
    const Index tasks = std::ssize(partials);
    parallelFor(tasks, control, [&](Index task) {
        for (Index item = task * items / tasks; item < (task + 1) * items / tasks; ++item)
            partials[task].merge(measureItem(alignedItem(item), item, tolerance, control.silent()));
    });
    PartialMetrics whole;
    for (const PartialMetrics& partial : partials)
        whole.merge(partial);
    Metrics metrics{.channels = whole.channels,
                    .worst = whole.worstError > 0 ? std::optional(whole.worst) : std::nullopt,
                    .itemsOutside = whole.itemsOutside};
    for (const Errors& channel : metrics.channels)
        metrics.all.merge(channel);
    return metrics;
}

Metrics measure(const Aligned& pair, Tolerance tolerance) {
    return measure(
        1, [&](Index) { return pair; }, tolerance);
}

} // namespace ti
