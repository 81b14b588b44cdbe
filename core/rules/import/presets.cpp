#include "core/rules/import/presets.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/rules/import/model_input.hpp"

namespace ti {
namespace {

struct Preset {
    std::string_view name;
    std::string_view tensor;
    Index side;
    std::string_view recipe;
};

constexpr std::array kPresets{Preset{"torchvision-imagenet", "images", 224, "imagenet"},
                              Preset{"clip", "pixel_values", 224, "clip"}, Preset{"yolo", "images", 640, "unit"}};

} // namespace

std::vector<std::string> presetNames() {
    std::vector<std::string> names;
    for (const Preset& preset : kPresets)
        names.emplace_back(preset.name);
    return names;
}

Contract presetNamed(std::string_view name) {
    const auto* preset = std::ranges::find(kPresets, lowered(name), &Preset::name);
    if (preset == kPresets.end())
        reject("unknown preset '{}'; use one of {}", printable(name), joined(presetNames()));
    const SizeRange side = SizeRange::exactly(preset->side);
    const ModelInput input{.name = std::string(preset->tensor),
                           .axes = batchOfImages(3, side, side),
                           .dtype = DType::Float32,
                           .recipe = recipeNamed(preset->recipe),
                           .order = ChannelOrder::Rgb};
    return {{input.rules()}};
}

} // namespace ti
