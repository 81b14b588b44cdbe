#pragma once

#include "core/io/containers/npy.hpp"
#include "core/io/metadata_list.hpp"

namespace ti {

/// The strings in a 0-D or 1-D array of dtype U or S, up to the read limit of `metadata`. Any other array gives none.
/// `read(count)` must return up to `count` bytes from the start of the data.
[[nodiscard]] std::vector<std::string> npyTexts(const NpyHeader& header, MetadataList& metadata,
                                                const std::function<Bytes(Index)>& read);

} // namespace ti
