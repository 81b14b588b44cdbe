#pragma once

#include "core/io/dumps/yuv_format.hpp"
#include "core/tensor/sequence.hpp"

/// Byte patterns that identify the content of a raw dump where smoothness alone would mislead.
namespace ti {

/// The mean distance from 128 of every `step`th byte, starting at `first`. It is small for chroma.
[[nodiscard]] double meanDistanceFrom128(const Sequence& bytes, Index first = 0, Index step = 1);

/// Detects YUYV or UYVY, in which every other byte is luma and the bytes between alternate between U and V.
[[nodiscard]] std::optional<YuvFormat> interleavedYuvIn(const Sequence& bytes);

/// Whether the 16-bit words are integer counts from a sensor or a depth camera. Such counts also look smooth when they
/// are misread as float16.
[[nodiscard]] bool looksLikeSensorCounts(const Sequence& bytes);

} // namespace ti
