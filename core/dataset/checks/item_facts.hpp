#pragma once

#include "core/dataset/checks/mask_checks.hpp"
#include "core/dataset/checks/stored_image.hpp"
#include "core/dataset/copies/miniature.hpp"
#include "core/rules/contract.hpp"
#include "core/rules/majority/file_traits.hpp"

namespace ti {

/// What reading one item has shown. The pixels are not kept.
struct ItemFacts {
    DefectLog defects;
    bool isReadable = false;
    bool isBlank = false;
    bool hasFinding = false; ///< A detector or a rule has found something.
    bool hasFaultInPixels = false;
    bool hasUncheckedRules = false;
    std::vector<Moments> channels; ///< In 0..1 units for an image file and for a tensor of uint8.
    std::uint64_t checksum = 0;    ///< Of the values. It is 0 if there are too few to call equal ones a copy.

    /// These are set for an image file of 8 or 16 bits.
    std::optional<ImageStorage> storage;
    std::optional<Miniature> miniature;
    Sides size; ///< Upright.
    std::optional<MaskFacts> mask;
    /// The guesses about its labels. One image proves little, so they only count if most images have them.
    std::vector<Finding> guesses;

    std::optional<FileTraits> traits; ///< For any other file, unless its dtype and shape are a guess.
};

struct ItemRequest {
    const Dataset& dataset;
    const Contract* contract = nullptr;
    /// Whether an image file goes through the detectors too, which takes about as long as decoding it. A tensor always
    /// does.
    bool runsDetectors = false;
    /// The item's place among those from which the majority is taken, and their count.
    Index place = 0;
    Index places = 1;
};

/// An item that cannot be read gets a finding.
[[nodiscard]] ItemFacts examineItem(Index item, const ItemRequest& request, const Control& control);

} // namespace ti
