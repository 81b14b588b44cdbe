#include "core/rules/import/hugging_face/processor_config.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/base/user_options.hpp"
#include "core/rules/import/hugging_face/output_tensor.hpp"

namespace ti {
namespace {

/// The keys that may name the class, the preferred one first.
constexpr std::array kTypeKeys{"image_processor_type", "video_processor_type", "feature_extractor_type"};

/// "ViT" from "ViTImageProcessorFast" or "ViTFeatureExtractor", and "Qwen2VLVideo" from "Qwen2VLVideoProcessor".
std::string_view stemOfClass(std::string_view type) {
    for (const std::string_view suffix : {"Fast", "Pil", "FeatureExtractor", "ImageProcessor", "Processor"})
        if (type.ends_with(suffix))
            type.remove_suffix(suffix.size());
    return type;
}

/// The name of the processor's class, or empty if the config names none.
std::string typeOfProcessor(Config& config) {
    std::string type;
    for (const char* key : kTypeKeys) {
        const Json name = config.take(key);
        if (!name.is_null() && !name.is_string())
            reject("{}: expected the name of a class", key);
        if (type.empty() && name.is_string())
            type = name.get<std::string>();
    }
    return type;
}

/// The oldest configs name no class. If they have only these keys, the steps that most classes share apply.
bool hasOnlyPlainKeys(const Json& json) {
    const std::vector<std::string> plain =
        split("do_convert_rgb do_resize size resample do_center_crop crop_size do_rescale rescale_factor do_normalize "
              "image_mean image_std processor_class",
              " ");
    for (const auto& member : json.items())
        if (std::ranges::count(plain, member.key()) == 0)
            return false;
    return true;
}

/// A model with custom code may reuse the name of a standard class, and change its behaviour.
bool hasCustomProcessor(const Json& json) {
    const Json classes = json.value("auto_map", Json());
    return classes.contains("AutoImageProcessor") || classes.contains("AutoVideoProcessor");
}

Json defaultsOfClass(const ProcessorClass& known) {
    Json defaults{{"do_resize", true}, {"do_rescale", true}, {"do_normalize", true}, {"default_to_square", true}};
    if (!known.constants.empty()) {
        const Scaling& scaling = recipeNamed(known.constants).scaling;
        for (Index c = 0; c < 3; ++c) {
            defaults["image_mean"].push_back(scaling.meanOf(c) / kWhite);
            defaults["image_std"].push_back(scaling.deviationOf(c) / kWhite);
        }
    }
    defaults.update(Json::parse("{" + known.defaults + "}"));
    return defaults;
}

/// An unknown class may cut tiles or patches, change the dtype or swap the channels without its config saying so.
ModelInput outputOfUnknownClass(const std::string& type, Config& config, std::vector<std::string>& notes) {
    const ModelInput input{.name = type.ends_with("VideoProcessor") ? "pixel_values_videos" : "pixel_values",
                           .recipe = explicitRecipe(config)};
    notes.push_back(fmt::format("{} is not known, so the shape, dtype{} and order are unchecked. If its tensor is not "
                                "named {}, name it with {}.",
                                type.empty() ? "The processor's class" : "The class " + printable(type),
                                input.recipe ? "" : ", recipe", input.name, optionText(UserOption::Key)));
    return input;
}

} // namespace

bool describesImages(const Json& json) {
    constexpr std::array kProcessorKeys{"image_processor_type", "video_processor_type", "image_mean",    "do_resize",
                                        "do_rescale",           "do_normalize",         "do_center_crop"};
    const Json older = json.value("feature_extractor_type", Json());
    if (older.is_string() &&
        (json.contains("size") || findProcessorClass(stemOfClass(older.get<std::string>())) != nullptr))
        return true;
    return std::ranges::any_of(kProcessorKeys, [&](const char* key) { return json.contains(key); });
}

Contract importProcessorConfig(Config config) {
    const std::string type = typeOfProcessor(config);
    const bool isPlain = type.empty() && hasOnlyPlainKeys(config.stated());
    const ProcessorClass* known = isPlain ? &plainProcessorClass() : findProcessorClass(stemOfClass(type));
    Contract contract;
    if (known == nullptr || hasCustomProcessor(config.stated())) {
        contract.tensors = {outputOfUnknownClass(type, config, contract.notes).rules()};
    } else {
        Json defaults = defaultsOfClass(*known);
        if (isPlain)
            defaults["do_center_crop"] = config.stated().contains("crop_size");
        if (stemOfClass(type).starts_with("Owl"))
            config.alias("rescale", "do_rescale");
        config.setDefaults(std::move(defaults));
        contract.tensors = {outputTensor(*known, config, contract.notes).rules()};
    }
    config.listUnapplied(contract);
    return contract;
}

} // namespace ti
