#pragma once

#include "core/io/source.hpp"
#include "core/model/clues.hpp"

namespace ti {

struct ModelOptions {
    /// Images of the user's own, as RGB levels, on which it is tried beside the bundled ones.
    std::vector<ImageView> photos;
    std::string python; ///< One that may have ONNX Runtime.
};

/// Whether this is an ONNX file, a checkpoint of a network for images, or a model's folder. It reads no weights.
[[nodiscard]] bool looksLikeModel(const Path& path, const Control& control);

/// Works out what a model expects. Nothing in a checkpoint is executed. Every rejection names the file.
[[nodiscard]] Model readModel(const Path& path, const ModelOptions& options, const Control& control);

/// A model in a running program.
struct LiveModel {
    std::string name;
    std::shared_ptr<Runner> runner;
    std::shared_ptr<const Source> weights; ///< Null for a plain function.
    std::optional<BuiltInScaling> builtIn; ///< From what its first convolution was seen to get.
    std::vector<std::string> configs;      ///< As JSON.
    /// What its first layer expects is asked, so whatever it does to its input before that does not count.
    bool atFirstLayer = false;
};

[[nodiscard]] Model readModel(const LiveModel& live, const ModelOptions& options, const Control& control);

} // namespace ti
