#pragma once

#include "core/io/entry.hpp"

namespace ti {

/// Picks the largest of the entries that look most like images by shape, dtype and name. If none looks like images, it
/// picks the largest of rank 2 to 4, or else the first readable entry. The first entry wins a tie. `entries` must not
/// be empty.
[[nodiscard]] const Entry& defaultEntry(const Entries& entries);

} // namespace ti
