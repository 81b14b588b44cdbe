#pragma once

#include <cstdint>
#include <span>
#include <string_view>

/// These expand the Y and N columns of findings.def.
#define TI_IF_Y(...) __VA_ARGS__
#define TI_IF_N(...)

namespace ti {

/// In the order of findings.def, which is their rank.
enum class FindingId : std::uint8_t {
#define TI_FINDING(name, ...) name,
#include "core/verdict/findings.def"
#undef TI_FINDING
};

/// The part of the data or the pipeline that a finding is about.
enum class Topic : std::uint8_t {
    Memory,
    Values,
    Geometry,
    Scaling,
    Order,
    Targets,
    Batch,
    Sizes,
    Rules,
    Training,
    Outputs,
    Dataset,
};

/// A fault is something that no healthy pipeline produces. A risk may be intended.
enum class Severity : std::uint8_t { Fault, Risk };

/// How much a risk weighs in the outcome.
enum class Notice : std::uint8_t {
    Raised,      ///< It is rare in healthy pipelines, so it makes the tensor suspect.
    IfMostItems, ///< It is raised if most of a batch has it: an augmentation touches some items, and a bug all.
    Routine,     ///< It is common in healthy tensors, and leaves the outcome clear.
    Background,  ///< It is routine, and true of nearly every tensor.
};

/// What a finding says is damaged. Rules, histograms and fixes use this, so they need no edit for a new finding.
enum class Harm : std::uint8_t {
    None,
    Elements, ///< Single values are wrong, and the rest of the image is sound.
    Rows,     ///< The rows end in the wrong place, so the fix changes the shape.
    Axes,     ///< The values sit in the wrong channels or positions.
    Bytes,    ///< The bytes are read as the wrong numbers.
    Values,   ///< The numbers do not follow from the pixels as they should.
};

/// What can no longer be judged once a finding is made, because the data is too garbled.
enum class Hides : std::uint8_t {
    Nothing,
    RisksOfItem, ///< The risks that rank below it in the same item.
    RestOfItem,  ///< Everything that ranks below it in the same item.
    AllValues,   ///< Everything about the tensor's values.
};

/// One row of the catalogue.
struct FindingKind {
    std::string_view id;
    Topic topic;
    Severity worst; ///< The severity that it has once it is proven.
    Notice notice;
    Harm harm;
    Hides hides;
    std::string_view shortTitle; ///< Two or three words, to fit under a thumbnail.
};

/// A finding's id, with the code by which one source of evidence looks for it.
template <class Checks>
struct Registered {
    FindingId id;
    const Checks* checks;
};

[[nodiscard]] std::span<const FindingKind> allFindingKinds();
[[nodiscard]] const FindingKind& kindOf(FindingId id);
/// Rejects an unknown id, and suggests the nearest one.
[[nodiscard]] FindingId parseFindingId(std::string_view name);

[[nodiscard]] std::string_view nameOf(FindingId id);
[[nodiscard]] std::string_view nameOf(Topic topic);
[[nodiscard]] std::string_view nameOf(Severity severity);

} // namespace ti
