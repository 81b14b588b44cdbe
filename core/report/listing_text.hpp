#pragma once

#include "core/io/source.hpp"

namespace ti {

/// A line for each entry, and for a guessed dump its other likely readings.
[[nodiscard]] std::string entriesText(const Source& source);

} // namespace ti
