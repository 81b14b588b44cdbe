#pragma once

#include "core/io/entry.hpp"

#include <nlohmann/json_fwd.hpp>

/// What the Python package records beside its arrays, as safetensors metadata: texts under keys such as `device:NAME`.
namespace ti {

/// Made printable; nothing if the object has no text under this key.
[[nodiscard]] std::optional<std::string> textAt(const nlohmann::json& object, const std::string& key);

/// The entry, with the backend, the device, torchvision's type, Pillow's mode, the mask and the quantization that are
/// recorded for its name.
[[nodiscard]] Entry recordedEntry(const std::string& name, Tensor tensor, const nlohmann::json& metadata);

/// The members that could not be stored, each with its reason under `unreadable:NAME`.
void appendRecordedUnreadable(const nlohmann::json& metadata, Entries& entries);

/// Those under `texts:NAME` and `numbers:NAME`.
void collectRecordedMetadata(const nlohmann::json& metadata, MetadataList& values);

} // namespace ti
