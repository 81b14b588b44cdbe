#pragma once

#include "core/io/dumps/dump.hpp"

namespace ti {

/// Guesses what `known` leaves unset, and returns at least one reading (a complete `DumpSpec`), the likeliest first. An
/// image is smooth, so the right dtype, channel count and row length are those that put similar values next to each
/// other.
[[nodiscard]] std::vector<DumpSpec> guessDump(const Bytes& bytes, const DumpSpec& known, bool preferYuv);

} // namespace ti
