#pragma once

#include "core/io/containers/pickle.hpp"
#include "core/io/metadata_list.hpp"

namespace ti {

/// Collects the strings, paths and numbers in a pickle, and names them in the same way as its tensors. The tensors must
/// have been listed first: this function visits a subset of the same values, and relies on that pass to enforce the
/// limits on depth and visits.
void collectPickledMetadata(const Pickle& pickle, const std::string& prefix, MetadataList& metadata);

} // namespace ti
