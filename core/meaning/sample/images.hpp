#pragma once

#include "core/meaning/sample/sample.hpp"

namespace ti {

/// How much of a sample is inspected.
enum class Reach : std::uint8_t {
    Stored, ///< Only the main entry, with its axes from `inferAxes` and no guess at its kind but detections.
    Entry,  ///< The main entry, with its kind. Other entries help to read it and are drawn on it, but are not checked.
    Sample, ///< All entries. If the main one is a member of a list of images, the list is the batch.
};

/// The images of a sample, to which its other entries are linked.
struct SampleImages {
    InterpretedTensor images;
    std::vector<const Entry*> entries; ///< The main entry, or for a list the entry of each item.
    /// Whether `images` were assembled from patches. Code written for them then does not suit the stored tensor.
    [[nodiscard]] bool areAssembled() const { return images.meaning.is(Kind::Patches); }
};

/// `plain` is the sample's main entry with its axes from `inferAxes`, before any guess at its kind.
[[nodiscard]] SampleImages imagesOf(const Sample& sample, const InterpretedTensor& plain, Reach reach,
                                    const Control& control);

/// The members of the list of images that the entry is in; empty if it is in none.
[[nodiscard]] std::vector<const Entry*> listAround(const Entry& entry, const Source& source);

} // namespace ti
