#pragma once

#include "core/io/files/input_file.hpp"

namespace ti {

/// The files that one model comes in.
struct ModelFiles {
    /// One file, or the shards of one checkpoint. Empty if only a config was given.
    std::vector<Path> weights;
    /// Those beside the weights that are known to belong to them, the most telling first.
    std::vector<Path> configs;

    /// From a file of weights, an index of shards, a config, or a Hugging Face or timm folder. Rejects a folder that is
    /// no one model's.
    [[nodiscard]] static ModelFiles at(const Path& path);
};

/// By its name, such as model.safetensors.index.json.
[[nodiscard]] bool isShardIndex(const Path& path);

/// Whether the folder has weights and a config under the names that Hugging Face and timm give them.
[[nodiscard]] bool isModelFolder(const Path& path);

} // namespace ti
