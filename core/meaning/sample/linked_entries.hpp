#pragma once

#include "core/meaning/kinds/clues.hpp"
#include "core/meaning/sample/images.hpp"

namespace ti {

/// An entry such as boxes or labels, or the matching members of a list, split into a part for each image of the sample.
struct LinkedEntry {
    enum class Split : std::uint8_t {
        ListMembers, ///< Each image has an entry of its own.
        FirstAxis,   ///< Each image has one index along the first axis. Its rows may be padded.
        BatchIndex,  ///< A batch index gives the image of each row.
        SingleImage, ///< There is one image.
    };
    struct Part {
        const Entry* entry;
        Tensor tensor;
    };

    Split split = Split::SingleImage;
    Clues clues;
    std::vector<Part> parts; ///< One for each image, or for each clip or volume of a batch.
    std::string name;        ///< The entry's name, or the list's with `*` for the index.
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
    Index batchSize = 0; ///< The number of images, clips or volumes.
    /// The image's index in its list, if just one image of a list is inspected.
    std::optional<Index> member;
    std::vector<LinkedEntry> entries;
    std::vector<CountMismatch> miscounts;
};

/// Links a sample's other entries to its images by their names and shapes. It loads only the entries that it links, and
/// skips those that cannot be read.
[[nodiscard]] EntryLinks linkEntries(const Sample& sample, const SampleImages& shown, const Control& control);

} // namespace ti
