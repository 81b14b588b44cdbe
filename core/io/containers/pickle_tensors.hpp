#pragma once

#include "core/io/containers/pickle.hpp"
#include "core/io/entry.hpp"

namespace ti {

/// Where the tensors of a torch.save file keep their data.
struct TorchStorages {
    /// Reads the bytes of the storage with this key. It is unset for a pickle that torch did not write.
    std::function<Bytes(const std::string& key, const Control&)> read;
    bool bigEndian = false;
};

/// Walks the pickle's dicts, sequences and objects, and appends each torch tensor and NumPy or JAX array in them.
/// Strings and numbers go to `metadata`, unless it is null. Returns the number of values visited.
Index listPickledTensors(const Pickle& pickle, const TorchStorages& storages, const std::string& prefix,
                         Entries& entries, MetadataList* metadata);

/// Bytes per element of a storage class such as `FloatStorage`.
[[nodiscard]] Index storageElementSize(std::string_view storageClass);

} // namespace ti
