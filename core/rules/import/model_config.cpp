#include "core/rules/import/model_config.hpp"

#include "core/base/error.hpp"
#include "core/rules/import/hugging_face/processor_config.hpp"
#include "core/rules/import/timm.hpp"

namespace ti {
namespace {

using ConfigKeys = std::initializer_list<const char*>;

bool hasAnyOf(const Json& json, ConfigKeys keys) {
    return std::ranges::any_of(keys, [&](const char* key) { return json.contains(key); });
}

bool isForSound(const Json& json) {
    return hasAnyOf(json, {"sampling_rate", "feature_size", "num_mel_bins", "feature_extractor", "audio_processor"});
}

/// The reason why a file from a model's folder does not describe images, or empty if it does.
std::string whyNotForImages(const Json& json) {
    // A config that names an image processor may have keys for audio or text too.
    if (hasAnyOf(json, {"image_processor_type", "video_processor_type"}))
        return "";
    if (isForSound(json))
        return "it is for audio";
    if (json.contains("tokenizer_class"))
        return "it is a tokenizer's, for text";
    if (describesImages(json) || (json.contains("input_size") && !json.contains("model_type")))
        return "";
    if (json.contains("model_type"))
        return "it describes the model itself; give the preprocessor_config.json beside it";
    return "it names no image processor, and has none of the keys of one";
}

/// Imports an image config that is nested under a known key. The keys are tried in order of preference.
std::optional<Contract> importNested(const Json& json) {
    const auto nested = [&](const std::string& key, const auto& importer) -> std::optional<Contract> {
        if (!json.value(key, Json()).is_object())
            return std::nullopt;
        Config outer(json);
        Contract contract = naming(key, [&] { return importer(Config(outer.take(key))); });
        outer.listUnapplied(contract);
        return contract;
    };
    if (auto contract = nested("pretrained_cfg", [](Config inner) { return importTimm(std::move(inner), "images"); }))
        return contract;
    // This key is saved by the class that wraps a timm model in transformers.
    if (auto contract =
            nested("data_config", [](Config inner) { return importTimm(std::move(inner), "pixel_values"); }))
        return contract;
    if (auto contract = nested("image_processor", importProcessorConfig))
        return contract;
    return nested("video_processor", importProcessorConfig);
}

} // namespace

bool looksLikeModelConfig(std::string_view text) {
    const Json json = parseConfigJson(text);
    const bool isFromModel =
        hasAnyOf(json, {"pretrained_cfg", "input_size", "image_processor", "video_processor", "feature_extractor_type",
                        "processor_class", "tokenizer_class", "model_type"});
    return !json.contains("tensors") && (isFromModel || isForSound(json) || describesImages(json));
}

Contract importModelConfig(std::string_view text) {
    const Json json = parseConfigJson(text);
    if (std::optional<Contract> contract = importNested(json))
        return *std::move(contract);
    if (const std::string reason = whyNotForImages(json); !reason.empty())
        reject("this config gives no contract for images: {}", reason);
    const bool isTimm = json.contains("input_size") && !describesImages(json);
    return isTimm ? importTimm(Config(json), "images") : importProcessorConfig(Config(json));
}

} // namespace ti
