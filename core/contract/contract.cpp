#include "core/contract/contract.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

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

SizeRange SizeRange::parse(std::string_view text) {
    text = trimmed(text);
    if (text == "*")
        return {};
    const std::size_t dots = text.find("..");
    const auto least = parseInteger(text.substr(0, dots));
    const auto most = dots == std::string_view::npos ? least
                      : text.ends_with("..")         ? kUnbounded
                                                     : parseInteger(text.substr(dots + 2));
    if (!least || !most || *least < 0 || *most < *least)
        reject("'{}' is not a size or a range such as \"1..32\"", printable(text));
    return {*least, *most};
}

std::string SizeRange::text() const {
    if (most == kUnbounded)
        return least == 0 ? "*" : fmt::format("{}..", least);
    return least == most ? std::to_string(least) : fmt::format("{}..{}", least, most);
}

std::string TensorRules::shapeText() const {
    std::vector<std::string> sizes;
    for (const SizeRange& size : shape.value_or(std::vector<SizeRange>{}))
        sizes.push_back(size.text());
    return "(" + joined(sizes) + (sizes.size() == 1 ? ",)" : ")");
}

int TensorRules::axisFor(std::string_view role) const {
    // A second picture of another size needs names of its own, such as "crop_height".
    for (int axis = 0; axes && axis < std::ssize(*axes); ++axis)
        if (const std::string& word = (*axes)[axis];
            word == role || word == fmt::format("{}s", role) || word.ends_with(fmt::format("_{}", role)))
            return axis;
    return -1;
}

std::optional<Layout> TensorRules::layout() const {
    if (!axes)
        return std::nullopt;
    for (const Layout candidate : layoutsOfRank(static_cast<int>(axes->size()))) {
        const AxisRoles roles = rolesOf(Shape(axes->size()), candidate);
        if (candidate != Layout::None && roles.channel == axisFor("channel") && roles.row == axisFor("height") &&
            roles.column == axisFor("width"))
            return candidate;
    }
    return std::nullopt;
}

const TensorRules* Contract::find(std::string_view name) const {
    const auto found = std::ranges::find(tensors, name, &TensorRules::name);
    return found == tensors.end() ? nullptr : &*found;
}

TensorRules modelInput(std::string name, Index channels, Index height, Index width) {
    const auto fixed = [](Index size) { return size > 0 ? SizeRange{size, size} : SizeRange{}; };
    return {std::move(name), std::vector<std::string>{"batch", "channel", "height", "width"},
            std::vector{SizeRange{}, fixed(channels), fixed(height), fixed(width)}};
}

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
    TensorRules rules = modelInput(std::string(preset->tensor), 3, preset->side, preset->side);
    rules.dtype = DType::Float32;
    rules.recipe = recipeNamed(preset->recipe);
    rules.order = ChannelOrder::Rgb;
    return {{rules}};
}

} // namespace ti
