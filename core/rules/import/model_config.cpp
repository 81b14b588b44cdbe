#include "core/rules/import/model_config.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/rules/file/config_json.hpp"
#include "core/rules/import/model_input.hpp"

#include <set>

namespace ti {
namespace {

/// What a Hugging Face image processor does where its config is silent.
struct ClassDefaults {
    std::string_view prefix;
    std::string_view recipe;
    bool integerIsShortSide;
    Index size;
    Index crop; ///< 0 for no centre crop.
};

// A longer name comes before any that it starts with.
constexpr std::array kClasses{
    ClassDefaults{"CLIP", "clip", true, 224, 224},
    ClassDefaults{"ChineseCLIP", "clip", true, 224, 224},
    ClassDefaults{"Bit", "clip", true, 224, 224},
    ClassDefaults{"Blip", "clip", false, 384, 0},
    ClassDefaults{"ViTImage", "symmetric", false, 224, 0},
    ClassDefaults{"ViTFeature", "symmetric", false, 224, 0},
    ClassDefaults{"SiglipImage", "symmetric", false, 224, 0},
    ClassDefaults{"DeiT", "symmetric", false, 256, 224},
    ClassDefaults{"Beit", "symmetric", false, 256, 224},
    ClassDefaults{"ConvNext", "symmetric", false, 384, 0},
    ClassDefaults{"MobileNet", "symmetric", true, 256, 224},
    ClassDefaults{"MobileViT", "unit", true, 224, 256},
    ClassDefaults{"Segformer", "imagenet", false, 512, 0},
    ClassDefaults{"Detr", "imagenet", true, 800, 0},
    ClassDefaults{"Yolos", "imagenet", true, 800, 0},
};

/// Reads keys and remembers which, so that the rest can be listed.
class Config {
public:
    explicit Config(Json json) : m_json(std::move(json)) {}

    /// Null if absent.
    Json take(const std::string& key) {
        m_taken.insert(key);
        return m_json.value(key, Json());
    }

    bool flag(const std::string& key, bool fallback) {
        const Json value = take(key);
        if (!value.is_null() && !value.is_boolean())
            reject("{}: expected true or false", key);
        return value.is_null() ? fallback : value.get<bool>();
    }

    /// Empty if absent.
    std::vector<double> numbers(const std::string& key) {
        const Json value = take(key);
        std::vector<double> result;
        for (const Json& item : value.is_array() || value.is_null() ? value : Json::array({value})) {
            if (!item.is_number())
                reject("{}: expected a number or a list of numbers", key);
            result.push_back(item.get<double>());
        }
        return result;
    }

    [[nodiscard]] const Json& json() const { return m_json; }

    void listUnapplied(Contract& contract) const {
        std::vector<std::string> keys;
        for (const auto& [key, value] : m_json.items())
            if (!m_taken.contains(key))
                keys.push_back(printable(key));
        if (!keys.empty())
            contract.notes.push_back("Keys not applied: " + joined(keys) + ".");
    }

private:
    Json m_json;
    std::set<std::string> m_taken;
};

Index sideOf(const Json& value, std::string_view key) {
    constexpr double kLongestSide = 1e9; // Beyond any picture, and safe to convert to an integer.
    if (!value.is_number() || value.get<double>() < 1 || value.get<double>() > kLongestSide)
        reject("{}: expected a size in pixels", key);
    return value.get<Index>();
}

/// Height and width, or zeros where they depend on the picture.
std::pair<Index, Index> sidesOf(const Json& size, std::string_view key, bool integerIsSquare) {
    if (size.is_array() && size.size() == 2)
        return {sideOf(size[0], key), sideOf(size[1], key)};
    if (size.is_object() && size.contains("height") && size.contains("width"))
        return {sideOf(size["height"], key), sideOf(size["width"], key)};
    if (size.is_object() || size.is_null())
        return {0, 0};
    const Index side = sideOf(size, key);
    return integerIsSquare ? std::pair{side, side} : std::pair<Index, Index>{0, 0};
}

std::pair<Index, Index> outputSize(Config& config, const ClassDefaults* defaults, Contract& contract) {
    const bool resizes = config.flag("do_resize", true);
    Json size = config.take("size");
    if (config.flag("do_center_crop", defaults != nullptr ? defaults->crop > 0 : config.json().contains("crop_size"))) {
        const Json crop = config.take("crop_size");
        return sidesOf(crop.is_null() && defaults != nullptr && defaults->crop > 0 ? Json(defaults->crop) : crop,
                       "crop_size", true);
    }
    if (!resizes || config.json().value("keep_aspect_ratio", Json()) == true)
        return {0, 0};
    if (config.json().value("do_pad", Json()) == true)
        return config.json().contains("pad_size") ? sidesOf(config.take("pad_size"), "pad_size", true)
                                                  : std::pair<Index, Index>{0, 0};
    if (defaults != nullptr && size.is_null())
        size = defaults->size;
    // ConvNext crops to a square of its "shortest edge".
    if (defaults != nullptr && defaults->prefix == "ConvNext" && size.contains("shortest_edge"))
        size = Json(size["shortest_edge"]);
    if (defaults == nullptr && size.is_number())
        contract.notes.emplace_back(
            "The size is left free: for this class, one number may be a square or a short side.");
    return sidesOf(size, "size", defaults != nullptr && !defaults->integerIsShortSide);
}

std::optional<Recipe> outputRecipe(Config& config, const ClassDefaults* defaults, Contract& contract) {
    const bool rescales = config.flag("do_rescale", true);
    const std::vector<double> factor = config.numbers("rescale_factor");
    const double divisor = factor.empty() ? kWhite : 1 / factor[0];
    const double unit = rescales ? divisor : 1;
    if (config.json().value("rescale_offset", Json()) == true || config.json().value("include_top", Json()) == true) {
        contract.notes.emplace_back(
            "No recipe is set, since rescale_offset and include_top change it in a way of their class's own.");
        return std::nullopt;
    }
    std::vector<double> mean{0};
    std::vector<double> deviation{1};
    if (config.flag("do_normalize", defaults == nullptr || defaults->recipe != "unit")) {
        mean = config.numbers("image_mean");
        deviation = config.numbers("image_std");
        if (defaults == nullptr && (mean.empty() || deviation.empty())) {
            contract.notes.emplace_back(
                "No recipe is set: image_mean or image_std is absent, and this class's default is not known.");
            return std::nullopt;
        }
        const Scaling usual = defaults != nullptr ? recipeNamed(defaults->recipe).scaling : Scaling{};
        const auto inUnits = [](const Triple& levels) {
            return std::vector{levels[0] / kWhite, levels[1] / kWhite, levels[2] / kWhite};
        };
        mean = mean.empty() ? inUnits(usual.mean) : mean;
        deviation = deviation.empty() ? inUnits(usual.deviation) : deviation;
    }
    return recipeWith(Scaling::of(mean, deviation, unit));
}

Contract importHuggingFace(Config config) {
    Json type = config.take("image_processor_type");
    if (const Json older = config.take("feature_extractor_type"); type.is_null())
        type = older;
    const std::string name = type.is_string() ? type.get<std::string>() : "";
    const auto* found =
        std::ranges::find_if(kClasses, [&](const ClassDefaults& known) { return name.starts_with(known.prefix); });
    const ClassDefaults* defaults = found == kClasses.end() ? nullptr : found;

    Contract contract;
    const auto [height, width] = outputSize(config, defaults, contract);
    const Json mean = config.json().value("image_mean", Json());
    ModelInput input{.name = "pixel_values",
                     .channels = mean.is_array() && mean.size() == 1 ? 1 : 3,
                     .height = height,
                     .width = width};
    input.recipe = outputRecipe(config, defaults, contract);
    const bool flips = config.flag("do_flip_channel_order", defaults != nullptr && defaults->prefix == "MobileViT");
    if (flips) {
        input.order = ChannelOrder::Bgr;
        if (input.recipe)
            input.recipe = recipeWith(input.recipe->scaling.reversed());
    }
    contract.tensors = {input.rules()};
    config.listUnapplied(contract);
    return contract;
}

Contract importTimm(Config config) {
    const std::vector<double> size = config.numbers("input_size");
    if (size.size() != 3)
        reject("input_size: expected [channels, height, width]");
    const auto side = [&](std::size_t axis) { return sideOf(size[axis], "input_size"); };
    ModelInput input{.name = "images", .channels = side(0), .height = side(1), .width = side(2)};
    const std::vector<double> mean = config.numbers("mean");
    const std::vector<double> deviation = config.numbers("std");
    input.recipe =
        mean.empty() && deviation.empty() ? recipeNamed("imagenet") : recipeWith(Scaling::of(mean, deviation, kWhite));
    Contract contract{{input.rules()}};
    config.listUnapplied(contract);
    return contract;
}

} // namespace

bool looksLikeModelConfig(std::string_view text) {
    const Json json = parseConfigJson(text);
    constexpr std::array kTelling{"pretrained_cfg",
                                  "input_size",
                                  "image_processor",
                                  "image_processor_type",
                                  "feature_extractor_type",
                                  "image_mean",
                                  "do_resize",
                                  "do_normalize",
                                  "do_rescale"};
    return !json.contains("tensors") &&
           std::ranges::any_of(kTelling, [&](const char* key) { return json.contains(key); });
}

Contract importModelConfig(std::string_view text) {
    const Json json = parseConfigJson(text);
    for (const std::string key : {"pretrained_cfg", "image_processor"}) {
        if (!json.value(key, Json()).is_object())
            continue;
        Config outer(json);
        const Config inner(outer.take(key));
        Contract contract =
            naming(key, [&] { return key == "pretrained_cfg" ? importTimm(inner) : importHuggingFace(inner); });
        outer.listUnapplied(contract);
        return contract;
    }
    return json.contains("input_size") ? importTimm(Config(json)) : importHuggingFace(Config(json));
}

} // namespace ti
