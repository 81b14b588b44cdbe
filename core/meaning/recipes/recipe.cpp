#include "core/meaning/recipes/recipe.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

namespace ti {
namespace {

Scaling fromUnit(const Triple& mean, const Triple& deviation) {
    return Scaling::of(mean, deviation, kWhite);
}

std::vector<Recipe> namedRecipes() {
    constexpr auto kRgb = ChannelOrder::Rgb;
    constexpr auto kBgr = ChannelOrder::Bgr;
    constexpr auto kAny = ChannelOrder::Unknown;
    constexpr Triple kOnes{1, 1, 1};
    constexpr Triple kCifarMean{0.4914, 0.4822, 0.4465};
    const Scaling imageNet = fromUnit({0.485, 0.456, 0.406}, {0.229, 0.224, 0.225});
    return {
        {"unit", Scaling::uniform(0, 255), kAny, 1},
        {"imagenet", imageNet, kRgb, 1},
        {"pixels", Scaling::uniform(0, 1), kAny, 0.6},
        {"symmetric", Scaling::uniform(127.5, 127.5), kAny, 0.6},
        {"clip", fromUnit({0.48145466, 0.4578275, 0.40821073}, {0.26862954, 0.26130258, 0.27577711}), kRgb, 0.3},
        {"imagenet-bgr", imageNet.reversed(), kBgr, 0.08},
        {"caffe", {{103.939, 116.779, 123.68}, kOnes}, kBgr, 0.08},
        {"detectron2", {{103.53, 116.28, 123.675}, kOnes}, kBgr, 0.04},
        {"cifar10", fromUnit(kCifarMean, {0.2470, 0.2435, 0.2616}), kRgb, 0.04},
        {"cifar10-narrow", fromUnit(kCifarMean, {0.2023, 0.1994, 0.2010}), kRgb, 0.04},
        {"mnist", fromUnit({0.1307, 0.1307, 0.1307}, {0.3081, 0.3081, 0.3081}), kAny, 0.04},
        {"face", Scaling::uniform(127.5, 128), kAny, 0.03},
        {"centered128", Scaling::uniform(128, 128), kAny, 0.02},
        {"centered127", Scaling::uniform(127, 128), kAny, 0.015},
        {"imagenet-tf", {{123.68, 116.779, 103.939}, {58.393, 57.12, 57.375}}, kRgb, 0.01},
        {"centernet", fromUnit({0.408, 0.447, 0.470}, {0.289, 0.274, 0.278}), kBgr, 0.005},
        {"fashion-mnist", fromUnit({0.286, 0.286, 0.286}, {0.353, 0.353, 0.353}), kAny, 0.005},
        {"openpose", Scaling::uniform(128, 256), kAny, 0.005},
        {"vggface", {{93.594, 104.7624, 129.1863}, kOnes}, kBgr, 0.005},
        {"vggface2", {{91.4953, 103.8827, 131.0912}, kOnes}, kBgr, 0.005},
        {"cifar100", fromUnit({0.5071, 0.4867, 0.4408}, {0.2675, 0.2565, 0.2761}), kRgb, 0.02},
        {"caffe-rounded", {{104, 117, 123}, kOnes}, kBgr, 0.02},
        {"unit256", Scaling::uniform(0, 256), kAny, 0.01},
        {"caffe-0.017", {{103.94, 116.78, 123.68}, {1 / 0.017, 1 / 0.017, 1 / 0.017}}, kBgr, 0.01},
        {"faster-rcnn", {{102.9801, 115.9465, 122.7717}, kOnes}, kBgr, 0.01},
        {"kinetics", fromUnit({0.43216, 0.394666, 0.37645}, {0.22803, 0.22145, 0.216989}), kRgb, 0.01},
        {"slowfast", fromUnit({0.45, 0.45, 0.45}, {0.225, 0.225, 0.225}), kAny, 0.01},
        {"signed", Scaling::uniform(128, 1), kAny, 0.03}, // The input of int8-quantized models.
    };
}

std::vector<Recipe> withVariants(std::vector<Recipe> recipes) {
    constexpr double kVariantRarity = 0.05;
    const auto addIfNew = [&](Recipe recipe) {
        recipe.frequency *= kVariantRarity;
        if (std::ranges::none_of(recipes, [&](const Recipe& known) {
                return known.scaling.distanceTo(recipe.scaling) < kSameConstants;
            }))
            recipes.push_back(std::move(recipe));
    };
    for (const Recipe& recipe : std::vector(recipes))
        addIfNew({.name = recipe.name + "-reversed",
                  .scaling = recipe.scaling.reversed(),
                  .order = recipe.order == ChannelOrder::Rgb ? ChannelOrder::Bgr : ChannelOrder::Rgb,
                  .frequency = recipe.frequency});
    for (const Recipe& recipe : std::vector(recipes))
        addIfNew({.name = recipe.name + "-mean-only",
                  .scaling = {recipe.scaling.mean, {kWhite, kWhite, kWhite}},
                  .order = recipe.order,
                  .frequency = recipe.frequency,
                  .meanOnly = true});
    return recipes;
}

} // namespace

std::span<const Recipe> allRecipes() {
    static const std::vector<Recipe> recipes = withVariants(namedRecipes());
    return recipes;
}

const Recipe* findRecipe(std::string_view name) {
    const auto recipes = allRecipes();
    const auto found = std::ranges::find(recipes, lowered(trimmed(name)), &Recipe::name);
    return found == recipes.end() ? nullptr : &*found;
}

const Recipe& recipeNamed(std::string_view name) {
    if (const Recipe* recipe = findRecipe(name))
        return *recipe;
    std::vector<std::string> names;
    for (const Recipe& recipe : namedRecipes())
        names.push_back(recipe.name);
    reject("unknown recipe '{}'; use one of {}", printable(name), joined(names));
}

const Recipe* recipeNear(const Scaling& measured) {
    // This is under half the distance between the two closest listed recipes.
    constexpr double kNear = 0.1;
    const auto recipes = allRecipes();
    const auto found = std::ranges::find_if(
        recipes, [&](const Recipe& recipe) { return recipe.scaling.distanceTo(measured) < kNear; });
    return found == recipes.end() ? nullptr : &*found;
}

Recipe recipeWith(const Scaling& scaling) {
    for (const Recipe& recipe : allRecipes())
        if (recipe.scaling.distanceTo(scaling) < kSameConstants)
            return recipe;
    return {"custom", scaling};
}

} // namespace ti
