#include "core/model/model_files.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/io/json_text.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace ti {
namespace {

/// In order of preference. ONNX and TFLite come first, since they can be run.
constexpr std::array<std::string_view, 8> kWeightExtensions{".onnx", ".tflite", ".safetensors", ".bin",
                                                            ".pth",  ".pt",     ".ckpt",        ".pt2"};
constexpr std::array kConfigNames{"preprocessor_config.json", "processor_config.json", "config.json"};

/// Whether a weights file has one of the names that the Hugging Face Hub uses.
bool hasHubName(const Path& file) {
    const std::string stem = lowered(textOf(file.stem()));
    return stem == "model" || stem.starts_with("model-0") || stem.starts_with("pytorch_model") ||
           (stem.starts_with("model_") && file.parent_path().filename() == "onnx");
}

/// The weights files in a folder, sorted by preferred extension and then by name.
std::vector<Path> weightsIn(const Path& folder) {
    const auto rankOf = [](const Path& file) {
        return std::ranges::find(kWeightExtensions, extensionOf(file)) - kWeightExtensions.begin();
    };
    std::vector<Path> files;
    std::error_code error;
    for (const Path& inside : {folder, folder / "onnx"})
        for (std::filesystem::directory_iterator at(inside, error), end; !error && at != end; at.increment(error))
            if (rankOf(at->path()) < std::ssize(kWeightExtensions) && at->path().filename() != "training_args.bin")
                files.push_back(at->path());
    std::ranges::sort(files, {}, [&](const Path& file) { return std::pair(rankOf(file), file); });
    return files;
}

std::vector<Path> configsIn(const Path& folder) {
    std::vector<Path> configs;
    for (const char* name : kConfigNames)
        if (std::error_code error; is_regular_file(folder / name, error))
            configs.push_back(folder / name);
    return configs;
}

/// Any folder may hold a config.json, so a config is used only if it cannot belong to another model.
std::vector<Path> configsFor(const Path& weights) {
    const Path folder = std::filesystem::absolute(weights).parent_path();
    std::vector<Path> configs = configsIn(folder);
    if (configs.empty())
        return folder.filename() == "onnx" && hasHubName(weights) ? configsIn(folder.parent_path()) : configs;
    return hasHubName(weights) || weightsIn(folder).size() == 1 ? configs : std::vector<Path>();
}

ModelFiles filesInFolder(const Path& folder) {
    std::vector<Path> weights = weightsIn(folder);
    if (std::ranges::any_of(weights, hasHubName))
        std::erase_if(weights, std::not_fn(hasHubName));
    else if (weights.size() > 1)
        reject("this folder holds {} files that may be models; give one of them", weights.size());
    if (!weights.empty()) {
        const Path first = weights.front();
        const auto isShard = [](const Path& file) { return textOf(file.stem()).find("-of-") != std::string::npos; };
        std::erase_if(weights, [&](const Path& file) {
            return file != first && !(isShard(file) && file.extension() == first.extension());
        });
    }
    const ModelFiles files{weights, configsIn(folder)};
    if (files.weights.empty() && files.configs.empty())
        reject("this folder holds no model: no .onnx, .tflite, .safetensors or torch file, and no config.json");
    return files;
}

ModelFiles filesOfIndex(const Path& index) {
    const Bytes bytes = InputFile::open(index, limits::kConfigBytes).bytes();
    requireJsonWithinLimits(bytes.text());
    const auto root = nlohmann::json::parse(utf8TextOf(bytes.text()), nullptr, false);
    if (!root.contains("weight_map") || root["weight_map"].empty())
        reject("damaged: an index of shards must be JSON with a 'weight_map'");
    std::set<Path> shards;
    for (const nlohmann::json& name : root["weight_map"]) {
        if (!name.is_string() || pathOf(name.get<std::string>()).has_parent_path())
            reject("damaged: its 'weight_map' must name files in its own folder");
        shards.insert(index.parent_path() / pathOf(name.get<std::string>()));
    }
    return {{shards.begin(), shards.end()}, configsIn(index.parent_path())};
}

} // namespace

bool isShardIndex(const Path& path) {
    return lowered(textOf(path.filename())).ends_with(".index.json");
}

ModelFiles ModelFiles::at(const Path& path) {
    if (std::error_code error; is_directory(path, error))
        return filesInFolder(path);
    if (isShardIndex(path))
        return filesOfIndex(path);
    if (extensionOf(path) == ".json")
        return {{}, {path}};
    return {{path}, configsFor(path)};
}

bool isModelFolder(const Path& path) {
    return !configsIn(path).empty() && std::ranges::any_of(weightsIn(path), hasHubName);
}

} // namespace ti
