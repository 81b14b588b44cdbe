// Resizes an image exactly as Pillow and torchvision do, which cv::resize cannot: they widen their filter when they
// shrink. One file, C++11, no dependencies: copy it anywhere.
//
//     tensor_inspector::resize(pixels, 640, 480, 3, result, 224, 224, tensor_inspector::Filter::Bilinear);
//     cv::Mat small = tensor_inspector::resized(mat, 224, 224, tensor_inspector::Filter::Bilinear);
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace tensor_inspector {

enum class Filter : std::uint8_t { Nearest, Bilinear, Bicubic, Lanczos };

/// The source samples that make one sample of the result, along one axis.
struct Taps {
    std::ptrdiff_t first;
    std::vector<double> weights;
};

namespace detail {

/// Keys' cubic, whose parameter is -0.5 in Pillow and -0.75 in OpenCV.
inline double cubic(double x, double a) {
    x = std::abs(x);
    if (x < 1)
        return ((a + 2) * x - (a + 3)) * x * x + 1;
    return x < 2 ? (((x - 5) * x + 8) * x - 4) * a : 0;
}

inline double sinc(double x) {
    const double angle = x * std::acos(-1.0);
    return x == 0 ? 1 : std::sin(angle) / angle;
}

inline double weightAt(Filter filter, double x) {
    if (filter == Filter::Lanczos)
        return x >= -3 && x < 3 ? sinc(x) * sinc(x / 3) : 0;
    return filter == Filter::Bicubic ? cubic(x, -0.5) : std::max(1 - std::abs(x), 0.0);
}

inline double radiusOf(Filter filter) {
    if (filter == Filter::Lanczos)
        return 3;
    return filter == Filter::Bicubic ? 2 : 1;
}

template <class Sample>
struct Arithmetic {
    using Number = double;
    static Number weight(double share) { return share; }
    static Sample result(Number sum) { return static_cast<Sample>(sum); }
};

/// Pillow resizes bytes in fixed point, and rounds and clips after each axis.
template <>
struct Arithmetic<std::uint8_t> {
    using Number = std::int32_t;
    static constexpr Number kOne = 1 << 22;
    static Number weight(double share) { return static_cast<Number>(std::lround(share * kOne)); }
    static std::uint8_t result(Number sum) {
        return static_cast<std::uint8_t>(std::min(std::max(sum + kOne / 2, 0) / kOne, 255));
    }
};

template <class Sample>
std::vector<std::vector<typename Arithmetic<Sample>::Number>> weightsOf(const std::vector<Taps>& axis) {
    std::vector<std::vector<typename Arithmetic<Sample>::Number>> weights(axis.size());
    for (std::size_t at = 0; at < axis.size(); ++at)
        for (const double share : axis[at].weights)
            weights[at].push_back(Arithmetic<Sample>::weight(share));
    return weights;
}

} // namespace detail

/// The taps of a sample whose centre is at `centre` in a source of `size` samples, where the result's samples are
/// `step` apart. What falls outside the source is dropped.
inline Taps tapsAround(Filter filter, double centre, double step, std::ptrdiff_t size) {
    const double stretch = std::max(step, 1.0);
    const double support = stretch * detail::radiusOf(filter);
    const auto nearest = [](double place, std::ptrdiff_t least, std::ptrdiff_t most) {
        return std::min(std::max(static_cast<std::ptrdiff_t>(std::floor(place + 0.5)), least), most);
    };
    Taps taps = {nearest(centre - support, 0, size - 1), {}};
    const std::ptrdiff_t end = nearest(centre + support, taps.first + 1, size);
    double sum = 0;
    for (std::ptrdiff_t at = taps.first; at < end; ++at) {
        taps.weights.push_back(detail::weightAt(filter, (static_cast<double>(at) - centre + 0.5) * (1 / stretch)));
        sum += taps.weights.back();
    }
    for (double& weight : taps.weights)
        weight = sum == 0 ? 1 / static_cast<double>(taps.weights.size()) : weight / sum;
    return taps;
}

/// The taps of sample `at`, when `size` samples are resized to `newSize`.
inline Taps tapsOf(Filter filter, std::ptrdiff_t size, std::ptrdiff_t newSize, std::ptrdiff_t at) {
    const double step = static_cast<double>(size) / static_cast<double>(newSize);
    if (filter != Filter::Nearest)
        return tapsAround(filter, (static_cast<double>(at) + 0.5) * step, step, size);
    double position = step / 2;
    for (std::ptrdiff_t done = 0; done < at; ++done) // Pillow adds rather than multiplies, and that rounds differently.
        position += step;
    return {std::min(static_cast<std::ptrdiff_t>(position), size - 1), {1}};
}

/// Applies the taps along the rows and then along the columns. `rowAt(y)` points to row `y` of the source, with its
/// channels interleaved, and is called once for each row that is needed. `result` is filled row after row.
template <class Sample, class RowAt>
void convolve(const RowAt& rowAt, std::size_t channels, const std::vector<Taps>& across, const std::vector<Taps>& down,
              Sample* result) {
    using Arithmetic = detail::Arithmetic<Sample>;
    using Number = typename Arithmetic::Number;
    const auto weightsAcross = detail::weightsOf<Sample>(across);
    const auto weightsDown = detail::weightsOf<Sample>(down);
    const auto resizedRow = [&](std::size_t y) {
        const auto* source = rowAt(y);
        std::vector<Sample> row(across.size() * channels);
        for (std::size_t x = 0; x < across.size(); ++x) {
            for (std::size_t c = 0; c < channels; ++c) {
                Number sum = 0;
                for (std::size_t tap = 0; tap < weightsAcross[x].size(); ++tap)
                    sum += weightsAcross[x][tap] * source[(across[x].first + tap) * channels + c];
                row[x * channels + c] = Arithmetic::result(sum);
            }
        }
        return row;
    };
    std::vector<std::vector<Sample>> rows;
    std::vector<Number> sums;
    for (std::size_t y = 0; y < down.size(); ++y) {
        sums.assign(across.size() * channels, 0);
        rows.resize(std::max(rows.size(), down[y].first + weightsDown[y].size()));
        for (std::size_t tap = 0; tap < weightsDown[y].size(); ++tap) {
            std::vector<Sample>& row = rows[down[y].first + tap];
            if (row.empty())
                row = resizedRow(down[y].first + tap);
            const Number weight = weightsDown[y][tap];
            for (std::size_t at = 0; at < sums.size(); ++at)
                sums[at] += weight * row[at];
        }
        result = std::transform(sums.begin(), sums.end(), result, Arithmetic::result);
    }
}

/// Resizes bytes or floats with interleaved channels. `rowLength` counts the samples from one row of the source to the
/// next, if its rows are padded. Throws std::invalid_argument if a size is not positive.
template <class Sample>
void resize(const Sample* source, int width, int height, int channels, Sample* result, int newWidth, int newHeight,
            Filter filter, std::size_t rowLength = 0) {
    if (std::min({width, height, channels, newWidth, newHeight}) < 1)
        throw std::invalid_argument("cannot resize from or to an empty image");
    const auto tapsAlong = [filter](int size, int newSize) {
        std::vector<Taps> axis;
        axis.reserve(newSize);
        for (int at = 0; at < newSize; ++at)
            axis.push_back(size == newSize ? Taps{at, {1}} : tapsOf(filter, size, newSize, at));
        return axis;
    };
    const std::size_t stride = rowLength > 0 ? rowLength : static_cast<std::size_t>(width) * channels;
    convolve([&](std::size_t y) { return source + y * stride; }, channels, tapsAlong(width, newWidth),
             tapsAlong(height, newHeight), result);
}

/// Resizes a cv::Mat of CV_8U or CV_32F. It is a template so that this header does not need OpenCV.
template <class Mat>
Mat resized(const Mat& image, int width, int height, Filter filter) {
    constexpr int kBytes = 0;
    constexpr int kFloats = 5;
    Mat result(height, width, image.type());
    if (image.depth() == kBytes)
        resize(image.template ptr<std::uint8_t>(), image.cols, image.rows, image.channels(),
               result.template ptr<std::uint8_t>(), width, height, filter, image.step1());
    else if (image.depth() == kFloats)
        resize(image.template ptr<float>(), image.cols, image.rows, image.channels(), result.template ptr<float>(),
               width, height, filter, image.step1());
    else
        throw std::invalid_argument("only images of CV_8U and CV_32F can be resized");
    return result;
}

} // namespace tensor_inspector
