#pragma once

#include "core/io/entry.hpp"

#include <nlohmann/json_fwd.hpp>

/// Reads the safetensors metadata that the Python package writes with its arrays: strings under keys such as
/// `device:NAME`.
namespace ti {

/// The string under this key, made safe to print. The result is empty if the key holds no string.
[[nodiscard]] std::optional<std::string> textAt(const nlohmann::json& object, const std::string& key);

/// Makes the tensor's entry, with the backend, device, torchvision type, Pillow mode, mask and quantization that are
/// recorded for its name.
[[nodiscard]] Entry recordedEntry(const std::string& name, Tensor tensor, const nlohmann::json& metadata);

/// Appends an entry for each batch member that could not be stored. The reason is under `unreadable:NAME`.
void appendRecordedUnreadable(const nlohmann::json& metadata, Entries& entries);

/// Collects the values under `texts:NAME` and `numbers:NAME`.
void collectRecordedMetadata(const nlohmann::json& metadata, MetadataList& values);

} // namespace ti
