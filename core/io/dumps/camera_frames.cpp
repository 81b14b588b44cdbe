#include "core/io/dumps/camera_frames.hpp"

#include "core/base/user_options.hpp"
#include "core/io/entry.hpp"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cstring>

namespace ti {
namespace {

void copyPlane(const std::uint8_t* source, const FramePlane& from, std::uint8_t* target, const FramePlane& to) {
    for (Index row = 0; row < from.rows; ++row) {
        if (from.step == 1 && to.step == 1) {
            std::memcpy(target + to.at(row, 0), source + from.at(row, 0), from.columns);
            continue;
        }
        for (Index column = 0; column < from.columns; ++column)
            target[to.at(row, column)] = source[from.at(row, column)];
    }
}

/// Converts with OpenCV, so that the result matches cvtColor in the user's pipeline.
void convertLimitedRange(const std::uint8_t* frame, const FrameLayout& layout, std::uint8_t* rgb) {
    const bool interleaved = infoOf(layout.format).isInterleaved();
    const FrameLayout plain =
        FrameLayout::packed(interleaved ? YuvFormat::Yuyv : YuvFormat::I420, layout.height, layout.width);
    const Buffer repacked(plain.frameBytes());
    for (std::size_t plane = 0; plane < 3; ++plane)
        copyPlane(frame, layout.planes()[plane], repacked.data(), plain.planes()[plane]);
    const auto width = static_cast<int>(layout.width);
    const cv::Mat yuv(static_cast<int>(repacked.size() / plain.stride), width, interleaved ? CV_8UC2 : CV_8UC1,
                      repacked.data());
    cv::Mat converted(static_cast<int>(layout.height), width, CV_8UC3, rgb);
    cv::cvtColor(yuv, converted, interleaved ? cv::COLOR_YUV2RGB_YUYV : cv::COLOR_YUV2RGB_I420);
}

/// OpenCV's YCrCb is JPEG's full-range variant. It needs chroma at every pixel, so the chroma is upsampled first.
void convertFullRange(const std::uint8_t* frame, const FrameLayout& layout, std::uint8_t* rgb) {
    const auto [luma, u, v] = layout.planes();
    std::uint8_t* out = rgb;
    for (Index row = 0; row < layout.height; ++row) {
        const Index chromaRow = row * u.rows / luma.rows;
        for (Index column = 0; column < layout.width; ++column) {
            *out++ = frame[luma.at(row, column)];
            *out++ = frame[v.at(chromaRow, column / 2)];
            *out++ = frame[u.at(chromaRow, column / 2)];
        }
    }
    cv::Mat pixels(static_cast<int>(layout.height), static_cast<int>(layout.width), CV_8UC3, rgb);
    cv::cvtColor(pixels, pixels, cv::COLOR_YCrCb2RGB);
}

std::vector<std::string> conversionNotes(const Bytes& data, const FrameLayout& layout, bool fullRange) {
    std::vector<std::string> notes{fmt::format("Converted from {} to RGB (BT.601, {} range).", nameOf(layout.format),
                                               fullRange ? "full" : "limited")};
    if (!fullRange && usesFullRange(data, layout))
        notes.emplace_back("The luma leaves 16..235, so shadows or highlights are cut off. If the frame has the full "
                           "range, as Android's have, say so with " +
                           optionText(UserOption::FullRange) + ".");
    if (layout.paddingInferred)
        notes.push_back(fmt::format("The file's size suggests padding, so rows of {} bytes and a luma plane of {} rows "
                                    "are assumed. State them with {}.",
                                    layout.stride, layout.planeHeight, optionText(UserOption::Strides)));
    if (layout.frames > 1)
        notes.push_back(
            fmt::format("The file holds {} frames of this size, which are read as a batch.", layout.frames));
    return notes;
}

} // namespace

Tensor readCameraFrames(const Bytes& data, const FrameLayout& layout, bool fullRange) {
    Shape shape{layout.height, layout.width, 3};
    if (layout.frames > 1)
        shape.insert(shape.begin(), layout.frames);
    const Buffer rgb = decodeBuffer(DType::UInt8, shape);
    const auto convert = fullRange ? convertFullRange : convertLimitedRange;
    for (Index frame = 0; frame < layout.frames; ++frame)
        convert(data.octets() + frame * layout.frameBytes(), layout, rgb.data() + frame * (rgb.size() / layout.frames));
    Tensor tensor = Tensor::packed(rgb.bytes(), {DType::UInt8}, shape);
    tensor.notes = conversionNotes(data, layout, fullRange);
    return tensor;
}

bool usesFullRange(const Bytes& data, const FrameLayout& layout) {
    // Sharpening and compression push limited-range video a few levels outside 16..235, and further only at rare edges.
    constexpr int kLowest = 16 - 5;
    constexpr int kHighest = 235 + 5;
    constexpr Index kSamples = 4096;
    constexpr Index kRareSamples = kSamples / 100;
    const FramePlane luma = layout.planes()[0];
    Index outside = 0;
    for (Index sample = 0; sample < kSamples; ++sample) {
        const Index place = scatter(sample, luma.rows * luma.columns);
        const Index frame = sample % layout.frames * layout.frameBytes();
        const int level = data.octets()[frame + luma.at(place / luma.columns, place % luma.columns)];
        if (level < kLowest || level > kHighest)
            ++outside;
    }
    return outside > kRareSamples;
}

} // namespace ti
