#pragma once

#include "core/io/containers/pickle.hpp"
#include "core/io/metadata_list.hpp"

namespace ti {

/// Gathers the strings, paths and numbers in a pickle, named as its tensors are. Only for one whose tensors have been
/// listed: this walks a part of the same values, and relies on that walk's limits of depth and visits.
void collectPickledMetadata(const Pickle& pickle, const std::string& prefix, MetadataList& metadata);

} // namespace ti
