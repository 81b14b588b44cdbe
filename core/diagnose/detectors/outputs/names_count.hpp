#pragma once

#include "core/verdict/finding.hpp"

namespace ti {

/// The finding for a list of names that is longer or shorter than the model's classes.
[[nodiscard]] Finding otherNumberOfNames(Index names, Index classes);

} // namespace ti
