#pragma once

#include "core/io/metadata_value.hpp"
#include "core/meaning/targets/annotations.hpp"

namespace ti {

/// Adds the class names, file names and classes that a sample holds as strings and plain numbers. Annotations that came
/// from its tensors are not overwritten.
void addMetadata(Annotations& annotations, std::span<const MetadataValue> metadata, const EntryLinks& links,
                 Index items);

/// Repeats the value of each image, clip or volume for all of its items.
template <class Value>
[[nodiscard]] std::vector<Value> forEachItem(const std::vector<Value>& perImage, Index items) {
    std::vector<Value> ofItems;
    for (Index item = 0; item < items; ++item)
        ofItems.push_back(perImage[item * std::ssize(perImage) / items]);
    return ofItems;
}

} // namespace ti
