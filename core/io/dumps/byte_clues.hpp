#pragma once

#include "core/io/dumps/yuv_format.hpp"
#include "core/tensor/sequence.hpp"

/// Patterns that settle what a dump holds where smoothness alone would mislead.
namespace ti {

/// The mean distance from 128 of every `step`th byte from `first` on. That of chroma is small.
[[nodiscard]] double offCentre(const Sequence& bytes, Index first = 0, Index step = 1);

/// YUYV or UYVY, if every other byte is luma and those between are U and V in turn.
[[nodiscard]] std::optional<YuvFormat> interleavedYuvIn(const Sequence& bytes);

/// Whether 16-bit words are the counts of a sensor or a depth camera. Read as float16, those are smooth too.
[[nodiscard]] bool looksLikeCounts(const Sequence& bytes);

} // namespace ti
