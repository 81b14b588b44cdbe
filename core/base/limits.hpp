#pragma once

#include "core/base/index.hpp"

/// Limits on what a file may declare. Each is well above real use, and keeps a hostile file from exhausting memory.
namespace ti::limits {

/// NumPy's own limit.
constexpr Index kRank = 64;
/// NumPy refuses headers over 10,000 bytes by default.
constexpr Index kNpyHeaderBytes = 1 << 20;
/// About 250,000 entries. The largest public checkpoints have headers of a few MiB.
constexpr Index kJsonHeaderBytes = 32 << 20;
/// Checkpoints nest five or six deep.
constexpr Index kNesting = 64;
/// The largest checkpoints hold some tens of thousands of tensors.
constexpr Index kEntries = 200'000;
/// A tensor costs about 20 values, and a value about 100 bytes of memory.
constexpr Index kPickleValues = 3'000'000;
/// An entry's name includes those of its parents, so a long one would be copied for every entry below it.
constexpr Index kNameBytes = 1024;
/// For anything decompressed, decoded or expanded: a gigapixel of RGBA. Mapped data has no limit.
constexpr Index kDecodedBytes = Index{4} << 30;
/// Contracts and model configs are a few KiB; a config with a label for each of 22,000 classes is 2 MiB.
constexpr Index kConfigBytes = 16 << 20;
/// yaml-cpp uses a few hundred bytes of memory for each value. ImageNet-21k's names fill a third of this limit.
constexpr Index kYamlBytes = 2 << 20;
/// The images and label files of a dataset. An audit keeps some hundred bytes for each.
constexpr Index kDatasetFiles = 10'000'000;
/// A list of a million images has 60 MiB. A COCO file is streamed, and has no limit.
constexpr Index kLabelFileBytes = 256 << 20;

} // namespace ti::limits
