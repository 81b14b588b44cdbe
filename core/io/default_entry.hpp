#pragma once

#include "core/io/entry.hpp"

namespace ti {

/// The first largest of the entries that look most like images by shape, dtype and name. If none does, the first
/// largest of rank 2 to 4, else the first that can be read. There must be an entry.
[[nodiscard]] const Entry& defaultEntry(const Entries& entries);

} // namespace ti
