#pragma once

#include "core/meaning/sample/sample.hpp"

namespace ti {

/// How much of a sample is taken in.
enum class Reach : std::uint8_t {
    Stored, ///< The main entry as the layout rule reads it, with no guess at its kind.
    Entry,  ///< The main entry for what it is. Its neighbours help to read it and are drawn on it, but are not judged.
    Sample, ///< All entries. If the main one is a member of a list of images, the list is the batch.
};

/// What a sample shows, which its other entries are tied to.
struct SampleImages {
    InterpretedTensor images;
    std::vector<const Entry*> entries; ///< The main one, or for a list the entry of each item.
    /// Whether `images` were put together from patches, so that code for them does not suit the stored tensor.
    [[nodiscard]] bool areAssembled() const { return images.meaning.is(Kind::Patches); }
};

/// `plain` is the sample's main entry as the layout rule reads it.
[[nodiscard]] SampleImages imagesOf(const Sample& sample, const InterpretedTensor& plain, Reach reach,
                                    const Control& control);

/// The members of the list of images that the entry is in; empty if it is in none.
[[nodiscard]] std::vector<const Entry*> listAround(const Entry& entry, const Source& source);

} // namespace ti
