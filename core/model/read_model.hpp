#pragma once

#include "core/io/source.hpp"
#include "core/model/clues.hpp"

namespace ti {

struct ModelOptions {
    /// The user's own images, as RGB from 0 to 255. The model is run on these as well as on the bundled photos.
    std::vector<ImageView> photos;
    std::string python; ///< A Python interpreter that may have ONNX Runtime or LiteRT.
    bool mayRun = true; ///< Running the model is the slow part of working out what it expects.
};

/// Whether it is an ONNX or a TFLite file.
[[nodiscard]] bool isRunnableModel(const Path& path, const Bytes& bytes);

/// Works out what a model expects. Nothing in a checkpoint is executed. Every rejection names the file.
[[nodiscard]] Model readModel(const Path& path, const ModelOptions& options, const Control& control);

/// A model in a running program.
struct LiveModel {
    std::string name;
    std::shared_ptr<Runner> runner;
    std::shared_ptr<const Source> weights; ///< Null for a plain function.
    std::optional<BuiltInScaling> builtIn; ///< Inferred from the input that the first convolution was seen to get.
    std::vector<std::string> configs;      ///< As JSON.
    /// Asks what the first layer expects, ignoring any normalization that the model applies before it.
    bool atFirstLayer = false;
};

[[nodiscard]] Model readModel(const LiveModel& live, const ModelOptions& options, const Control& control);

} // namespace ti
