#include "core/ops/images/resample.hpp"

#include <opencv2/imgproc.hpp>

#include <numbers>
#include <numeric>

namespace ti {
namespace {

/// Pillow's 8-bit filters work in fixed point with this many fraction bits.
constexpr double kFixedOne = 1 << 22;

double triangle(double x) {
    return std::max(1 - std::abs(x), 0.0);
}

/// Keys' cubic. Pillow takes a = -0.5 and OpenCV a = -0.75.
double cubic(double x, double a) {
    x = std::abs(x);
    if (x < 1)
        return ((a + 2) * x - (a + 3)) * x * x + 1;
    return x < 2 ? (((x - 5) * x + 8) * x - 4) * a : 0;
}

double lanczos(double x) {
    const auto sinc = [](double t) { return t == 0 ? 1 : std::sin(t * std::numbers::pi) / (t * std::numbers::pi); };
    return x >= -3 && x < 3 ? sinc(x) * sinc(x / 3) : 0;
}

Taps normalized(Taps taps) {
    const double sum = std::accumulate(taps.weights.begin(), taps.weights.end(), 0.0);
    for (double& weight : taps.weights)
        weight /= sum == 0 ? 1 : sum;
    return taps;
}

/// One of Pillow's filters: its weight at a distance, and the radius beyond which that is 0.
struct Kernel {
    double (*weight)(double);
    double radius;
};

Kernel kernelOf(Filter filter) {
    switch (filter) {
    case Filter::PilLanczos: return {lanczos, 3};
    case Filter::PilBicubic: return {[](double x) { return cubic(x, -0.5); }, 2};
    default: return {triangle, 1};
    }
}

/// Pillow widens the filter when it shrinks, and drops what falls outside the image.
Taps antialiased(Filter filter, double centre, double step, Index size) {
    const double stretch = std::max(step, 1.0);
    const Kernel kernel = kernelOf(filter);
    const double support = stretch * kernel.radius;
    const Index first = std::clamp<Index>(static_cast<Index>(std::floor(centre - support + 0.5)), 0, size - 1);
    const Index end = std::clamp<Index>(static_cast<Index>(std::floor(centre + support + 0.5)), first + 1, size);
    Taps taps{first, {}};
    for (Index at = first; at < end; ++at) {
        const double x = (static_cast<double>(at) - centre + 0.5) * (1 / stretch);
        taps.weights.push_back(kernel.weight(x));
    }
    if (taps.weights.size() == 1)
        taps.weights[0] = 1;
    return normalized(taps);
}

/// OpenCV keeps the filter's width, and repeats the edge element.
template <class Weight>
Taps replicated(Index first, Index end, Index size, Weight weightAt) {
    Taps taps{std::clamp<Index>(first, 0, size - 1), {}};
    taps.weights.resize(std::clamp<Index>(end - 1, 0, size - 1) - taps.first + 1);
    for (Index at = first; at < end; ++at)
        taps.weights[std::clamp<Index>(at, 0, size - 1) - taps.first] += weightAt(static_cast<double>(at));
    return normalized(taps);
}

Taps tapsInSource(Filter filter, const AxisPlan& plan, Index at) {
    const Index size = plan.sourceLength;
    const Index resized = plan.resized;
    const double step = plan.factor > 0 ? 1 / plan.factor : static_cast<double>(size) / static_cast<double>(resized);
    const double start = static_cast<double>(at) * step;
    const double centre = (static_cast<double>(at) + 0.5) * step;
    const auto below = static_cast<Index>(std::floor(centre - 0.5));
    const auto whole = static_cast<Index>(start);
    switch (filter) {
    case Filter::PilNearest: {
        double position = step / 2;
        for (Index done = 0; done < at; ++done) // Pillow adds rather than multiplies, and that rounds differently.
            position += step;
        return {std::min(static_cast<Index>(position), size - 1), {1}};
    }
    case Filter::CvNearest: {
        // OpenCV inverts the scale rather than dividing the sizes, and that rounds differently.
        const double inverseScale = 1 / (static_cast<double>(resized) / static_cast<double>(size));
        return {std::min(static_cast<Index>(static_cast<double>(at) * inverseScale), size - 1), {1}};
    }
    case Filter::CvLinear:
        return replicated(below, below + 2, size, [&](double x) { return triangle(x + 0.5 - centre); });
    case Filter::CvCubic:
        return replicated(below - 1, below + 3, size, [&](double x) { return cubic(x + 0.5 - centre, -0.75); });
    case Filter::CvArea:
        return replicated(whole, static_cast<Index>(start + step) + 1, size,
                          [&](double x) { return std::min(x + 1, start + step) - std::max(x, start); });
    default: return antialiased(filter, centre, step, size);
    }
}

void roundToFixedPoint(std::vector<Taps>& axis) {
    for (Taps& taps : axis)
        for (double& weight : taps.weights)
            weight = std::round(weight * kFixedOne) / kFixedOne;
}

/// Rows first and then columns, which is Pillow's order and so decides where it rounds.
ImageView convolve(const ImageView& item, std::vector<Taps> across, std::vector<Taps> down, bool eightBit) {
    if (eightBit) {
        roundToFixedPoint(across);
        roundToFixedPoint(down);
    }
    // Doubles hold these fixed-point sums exactly.
    const auto finish = [eightBit](double sum) {
        return static_cast<float>(eightBit ? std::clamp(std::floor(sum + 0.5), 0.0, 255.0) : sum);
    };
    const Index width = std::ssize(across);
    const Index height = std::ssize(down);
    std::vector<float> planes(item.channels() * height * width);
    std::vector<double> row(item.width());
    std::vector<double> sums(width);
    for (Index c = 0; c < item.channels(); ++c) {
        std::vector<std::vector<float>> resizedRows(item.height());
        for (Index y = 0; y < height; ++y) {
            std::ranges::fill(sums, 0);
            for (Index tap = 0; tap < std::ssize(down[y].weights); ++tap) {
                std::vector<float>& line = resizedRows[down[y].first + tap];
                if (line.empty()) {
                    item.readRow(c, down[y].first + tap, 0, row);
                    for (const Taps& taps : across)
                        line.push_back(finish(std::transform_reduce(taps.weights.begin(), taps.weights.end(),
                                                                    row.begin() + taps.first, 0.0)));
                }
                for (Index x = 0; x < width; ++x)
                    sums[x] += down[y].weights[tap] * line[x];
            }
            std::ranges::transform(sums, planes.begin() + (c * height + y) * width, finish);
        }
    }
    return viewOfPlanes(std::move(planes), item.channels(), height, width);
}

int interpolationOf(Filter filter) {
    switch (filter) {
    case Filter::CvLinear: return cv::INTER_LINEAR;
    case Filter::CvCubic: return cv::INTER_CUBIC;
    case Filter::CvArea: return cv::INTER_AREA;
    default: return cv::INTER_NEAREST;
    }
}

ImageView resampleWithOpenCv(const ImageView& source, Filter filter, const AxisPlan& across, const AxisPlan& down) {
    const ImageView packed = packedAs(source, MemoryOrder::Interleaved);
    // cv::Mat has no read-only form; nothing writes to this one.
    const cv::Mat image(static_cast<int>(source.height()), static_cast<int>(source.width()),
                        CV_8UC(static_cast<int>(source.channels())), const_cast<std::byte*>(packed.origin));
    cv::Mat resized;
    const cv::Size size(static_cast<int>(across.resized), static_cast<int>(down.resized));
    cv::resize(image, resized, across.factor > 0 ? cv::Size() : size, across.factor, down.factor,
               interpolationOf(filter));
    const Tensor result = Tensor::packed(Bytes::owning(std::vector<std::uint8_t>(resized.datastart, resized.dataend)),
                                         {DType::UInt8}, {down.resized, across.resized, source.channels()});
    return cropped(viewOf(result, Layout::HWC), {across.cropStart, down.cropStart, across.length, down.length});
}

} // namespace

std::string_view nameOf(Filter filter) {
    constexpr std::array<std::string_view, kFilters.size()> kNames{
        "pil-bilinear", "cv-linear", "pil-bicubic", "cv-area", "cv-cubic", "pil-lanczos", "cv-nearest", "pil-nearest"};
    return kNames[static_cast<std::size_t>(filter)];
}

std::string_view titleOf(Filter filter) {
    constexpr std::array<std::string_view, kFilters.size()> kWords{
        "Pillow's bilinear", "OpenCV's linear",  "Pillow's bicubic", "OpenCV's area",
        "OpenCV's cubic",    "Pillow's Lanczos", "OpenCV's nearest", "Pillow's nearest"};
    return kWords[static_cast<std::size_t>(filter)];
}

bool isPillows(Filter filter) {
    return filter == Filter::PilBilinear || filter == Filter::PilBicubic || filter == Filter::PilLanczos ||
           filter == Filter::PilNearest;
}

Taps tapsOf(Filter filter, const AxisPlan& plan, Index at) {
    Taps taps = plan.resizes() ? tapsInSource(filter, plan, plan.cropStart + at) : Taps{plan.cropStart + at, {1}};
    taps.first += plan.sourceStart;
    return taps;
}

ImageView resample(const ImageView& item, Filter filter, const AxisPlan& across, const AxisPlan& down, bool eightBit) {
    const ImageView source =
        cropped(item, {across.sourceStart, down.sourceStart, across.sourceLength, down.sourceLength});
    if (!across.resizes() && !down.resizes())
        return cropped(source, {across.cropStart, down.cropStart, across.length, down.length});
    eightBit = eightBit && item.encoding.dtype == DType::UInt8;
    if (eightBit && !isPillows(filter) && item.channels() <= 4)
        return resampleWithOpenCv(source, filter, across, down);
    const auto allTaps = [&](const AxisPlan& plan) {
        std::vector<Taps> taps;
        for (Index at = 0; at < plan.length; ++at)
            taps.push_back(tapsOf(filter, plan, at));
        return taps;
    };
    return convolve(item, allTaps(across), allTaps(down), eightBit);
}

ImageView warp(const ImageView& item, AxisWarp across, AxisWarp down, Index width, Index height) {
    const auto allTaps = [&](AxisWarp axis, Index count, Index size) {
        std::vector<Taps> taps;
        for (Index at = 0; at < count; ++at) {
            const double centre = axis.start + (static_cast<double>(at) + 0.5) * axis.step;
            taps.push_back(antialiased(Filter::PilBilinear, centre, axis.step, size));
        }
        return taps;
    };
    return convolve(item, allTaps(across, width, item.width()), allTaps(down, height, item.height()), false);
}

} // namespace ti
