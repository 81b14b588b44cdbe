#pragma once

#include "core/io/containers/npy.hpp"
#include "core/io/metadata_list.hpp"

namespace ti {

/// The strings of an array of dtype U or S with one axis or none, as far as `metadata` allows reading them. Any other
/// array has none. `read` gives up to so many bytes from the start of the data.
[[nodiscard]] std::vector<std::string> npyTexts(const NpyHeader& header, MetadataList& metadata,
                                                const std::function<Bytes(Index)>& read);

} // namespace ti
