#pragma once

#include "core/io/containers/pickle.hpp"
#include "core/io/entry.hpp"

namespace ti {

/// Where the tensors of a torch.save file keep their data.
struct TorchStorages {
    /// The bytes under a storage key. Unset for a pickle that torch did not write.
    std::function<Bytes(const std::string& key, const Control&)> read;
    bool bigEndian = false;
};

/// Walks the pickle's dicts, sequences and objects, and appends each torch tensor and NumPy or JAX array in them.
/// The plain values go to `metadata`, unless that is null. Returns how many values it visited.
Index listPickledTensors(const Pickle& pickle, const TorchStorages& storages, const std::string& prefix,
                         Entries& entries, MetadataList* metadata);

/// Bytes per element of a storage class such as `FloatStorage`.
[[nodiscard]] Index storageElementSize(std::string_view storageClass);

} // namespace ti
