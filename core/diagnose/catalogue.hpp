#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ti {

/// In the order of findings.def, which is their rank.
enum class FindingId : std::uint8_t {
#define TI_FINDING(name, ...) name,
#include "core/diagnose/findings.def"
#undef TI_FINDING
};

/// What a finding says is damaged. Rules, histograms and fixes go by this, so they need no edit for a new finding.
enum class Harm : std::uint8_t {
    None,
    Elements, ///< Single values; the rest of the image is sound.
    Rows,     ///< Where rows end, so mending it changes the shape.
    Axes,     ///< Which channel and place each value belongs to.
    Bytes,    ///< What the numbers are at all.
    Values,   ///< How the numbers follow from the pixels.
};

/// What is no longer reported once a finding is made, so that one cause gives one finding and not its symptoms.
enum class Silences : std::uint8_t {
    Nothing,
    RisksOfItem, ///< Later risks in the same item.
    RestOfItem,  ///< Anything later in the same item.
    AllValues,   ///< Everything in the tensor but how it is read.
};

/// How much a risk weighs in the outcome.
enum class Notice : std::uint8_t {
    Raised,      ///< Rare in healthy pipelines, and so it makes the tensor suspect.
    IfMostItems, ///< Raised if it concerns most of a batch: an augmentation touches some items, and a bug all.
    Routine,     ///< Common in healthy tensors, and left out of the verdict.
    Background,  ///< The same, and true of nearly every tensor.
};

struct Detectors;

/// One row of the catalogue.
struct FindingKind {
    std::string_view id;
    Harm harm;
    Silences silences;
    Notice notice;
    std::string_view shortTitle; ///< Two or three words, to fit under a thumbnail.
    const Detectors* detectors;
};

[[nodiscard]] std::span<const FindingKind> allFindingKinds();
[[nodiscard]] const FindingKind& kindOf(FindingId id);
[[nodiscard]] inline std::string_view nameOf(FindingId id) {
    return kindOf(id).id;
}

} // namespace ti
