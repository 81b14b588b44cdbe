#pragma once

#include "core/io/metadata_value.hpp"
#include "core/meaning/targets/annotations.hpp"

namespace ti {

/// Adds the class names, file names and classes that a sample holds as strings and plain numbers. What its tensors
/// have given already stands.
void addMetadata(Annotations& annotations, std::span<const MetadataValue> metadata, const EntryLinks& links,
                 Index items);

/// Repeats what is said of each image, clip or volume for all the items that it has.
template <class Value>
[[nodiscard]] std::vector<Value> forEachItem(const std::vector<Value>& perImage, Index items) {
    std::vector<Value> ofItems;
    for (Index item = 0; item < items; ++item)
        ofItems.push_back(perImage[item * std::ssize(perImage) / items]);
    return ofItems;
}

} // namespace ti
