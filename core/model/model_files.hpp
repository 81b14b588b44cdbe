#pragma once

#include "core/io/files/input_file.hpp"

namespace ti {

/// The files that make up one model.
struct ModelFiles {
    /// One file, or the shards of one checkpoint. Empty if only a config was given.
    std::vector<Path> weights;
    /// The config files that are known to belong to the weights, the most informative first.
    std::vector<Path> configs;

    /// Finds the files from a weights file, a shard index, a config, or a Hugging Face or timm folder. Rejects a folder
    /// that holds no model, or several.
    [[nodiscard]] static ModelFiles at(const Path& path);
};

/// Decides by the file's name, such as model.safetensors.index.json.
[[nodiscard]] bool isShardIndex(const Path& path);

/// Whether the folder has weights and a config under the names that Hugging Face and timm give them.
[[nodiscard]] bool isModelFolder(const Path& path);

} // namespace ti
