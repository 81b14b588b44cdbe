#pragma once

#include "core/meaning/kinds/clues.hpp"
#include "core/meaning/sample/images.hpp"

namespace ti {

/// An entry, or the like members of a list, divided among a sample's images.
struct LinkedEntry {
    enum class Split : std::uint8_t {
        ListMembers, ///< Each image has an entry of its own.
        FirstAxis,   ///< Each has one position along the first axis, which may be padded.
        BatchIndex,  ///< A batch index says whose each row is.
        SingleImage, ///< There is one image.
    };
    struct Part {
        const Entry* entry;
        Tensor tensor;
    };

    Split split = Split::SingleImage;
    Clues clues;
    std::vector<Part> parts; ///< One for each image; for a batch of clips or volumes, one for each of those.
    std::string name;        ///< The entry's, or the list's with a star for the number.
};

/// Two counts that should agree.
struct CountMismatch {
    std::string key;
    Index count = 0;
    std::string otherKey;
    Index otherCount = 0;
    std::optional<Index> item;
};

struct EntryLinks {
    Index batchSize = 0; ///< The images, clips or volumes.
    /// The number that the only image has in its list, if the others are left out.
    std::optional<Index> member;
    std::vector<LinkedEntry> entries;
    std::vector<CountMismatch> miscounts;
};

/// By names and shapes. It loads only the entries that it ties, and passes over those that cannot be read.
[[nodiscard]] EntryLinks linkEntries(const Sample& sample, const SampleImages& shown, const Control& control);

} // namespace ti
