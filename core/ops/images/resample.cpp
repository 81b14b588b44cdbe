#include "core/ops/images/resample.hpp"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace ti {
namespace {

using PillowFilter = tensor_inspector::Filter;

PillowFilter asPillows(Filter filter) {
    switch (filter) {
    case Filter::PilNearest: return PillowFilter::Nearest;
    case Filter::PilBicubic: return PillowFilter::Bicubic;
    case Filter::PilLanczos: return PillowFilter::Lanczos;
    default: return PillowFilter::Bilinear;
    }
}

Taps normalized(Taps taps) {
    const double sum = std::accumulate(taps.weights.begin(), taps.weights.end(), 0.0);
    for (double& weight : taps.weights)
        weight /= sum == 0 ? 1 : sum;
    return taps;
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
    case Filter::CvNearest: {
        // OpenCV inverts the scale rather than dividing the sizes, and that rounds differently.
        const double inverseScale = 1 / (static_cast<double>(resized) / static_cast<double>(size));
        return {std::min(static_cast<Index>(static_cast<double>(at) * inverseScale), size - 1), {1}};
    }
    case Filter::CvLinear:
        return replicated(below, below + 2, size, [&](double x) { return 1 - std::abs(x + 0.5 - centre); });
    case Filter::CvCubic:
        return replicated(below - 1, below + 3, size,
                          [&](double x) { return tensor_inspector::detail::cubic(x + 0.5 - centre, -0.75); });
    case Filter::CvArea:
        return replicated(whole, static_cast<Index>(start + step) + 1, size,
                          [&](double x) { return std::min(x + 1, start + step) - std::max(x, start); });
    default: return tensor_inspector::tapsOf(asPillows(filter), size, resized, at);
    }
}

template <class Sample>
ImageView convolve(const ImageView& item, const std::vector<Taps>& across, const std::vector<Taps>& down) {
    std::vector<Sample> planes(item.channels() * down.size() * across.size());
    std::vector<float> values(item.width());
    std::vector<Sample> row(item.width());
    for (Index c = 0; c < item.channels(); ++c) {
        const auto rowAt = [&](std::size_t y) {
            item.readRow(c, static_cast<Index>(y), 0, values);
            std::ranges::transform(values, row.begin(), [](float value) { return static_cast<Sample>(value); });
            return row.data();
        };
        tensor_inspector::convolve(rowAt, 1, across, down, planes.data() + c * down.size() * across.size());
    }
    return viewOfPlanes({planes.begin(), planes.end()}, item.channels(), std::ssize(down), std::ssize(across));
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
    return eightBit ? convolve<std::uint8_t>(item, allTaps(across), allTaps(down))
                    : convolve<float>(item, allTaps(across), allTaps(down));
}

ImageView warp(const ImageView& item, AxisWarp across, AxisWarp down, Index width, Index height) {
    const auto allTaps = [&](AxisWarp axis, Index count, Index size) {
        std::vector<Taps> taps;
        for (Index at = 0; at < count; ++at) {
            const double centre = axis.start + (static_cast<double>(at) + 0.5) * axis.step;
            taps.push_back(tensor_inspector::tapsAround(PillowFilter::Bilinear, centre, axis.step, size));
        }
        return taps;
    };
    return convolve<float>(item, allTaps(across, width, item.width()), allTaps(down, height, item.height()));
}

} // namespace ti
