#pragma once

#include "core/io/aside.hpp"
#include "core/meaning/targets/annotations.hpp"

namespace ti {

/// Adds the class names, file names and classes that a sample holds as strings and plain numbers. What its tensors
/// have given already stands.
void addAsides(Annotations& annotations, std::span<const Aside> asides, const Ties& ties, Index items);

/// Repeats what is said of each picture, clip or volume for all the items that it has.
template <class Value>
[[nodiscard]] std::vector<Value> forEachItem(const std::vector<Value>& ofOwners, Index items) {
    std::vector<Value> ofItems;
    for (Index item = 0; item < items; ++item)
        ofItems.push_back(ofOwners[item * std::ssize(ofOwners) / items]);
    return ofItems;
}

} // namespace ti
