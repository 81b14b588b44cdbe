#pragma once

#include "core/io/aside_list.hpp"
#include "core/io/containers/npy.hpp"

namespace ti {

/// The strings of an array of dtype U or S with one axis or none, as far as `asides` allows reading them. Any other
/// array has none. `read` gives up to so many bytes from the start of the data.
[[nodiscard]] std::vector<std::string> npyTexts(const NpyHeader& header, AsideList& asides,
                                                const std::function<Bytes(Index)>& read);

} // namespace ti
