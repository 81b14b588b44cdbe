#pragma once

#include "core/meaning/kinds/clues.hpp"
#include "core/meaning/sample/images.hpp"

namespace ti {

/// An entry, or the like members of a list, divided among a sample's images.
struct Tie {
    enum class Way : std::uint8_t {
        Members,   ///< Each image has an entry of its own.
        FirstAxis, ///< Each has one position along the first axis, which may be padded.
        Indexed,   ///< A batch index says whose each row is.
        Whole,     ///< There is one image.
    };
    struct Part {
        const Entry* entry;
        Tensor tensor;
    };

    Way way = Way::Whole;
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

struct Ties {
    Index owners = 0; ///< The images, clips or volumes.
    /// The number that the only image has in its list, if the others are left out.
    std::optional<Index> member;
    std::vector<Tie> ties;
    std::vector<CountMismatch> miscounts;
};

/// By names and shapes. It loads only the entries that it ties, and passes over those that cannot be read.
[[nodiscard]] Ties tiesOf(const Sample& sample, const SampleImages& shown, const Control& control);

} // namespace ti
