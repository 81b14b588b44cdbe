#include "core/meaning/recipes/recipe_words.hpp"

#include "core/base/strings.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// A recipe that is known by the range that it gives.
struct KnownRange {
    std::string_view name;
    std::string_view range;
};

constexpr std::array kKnownRanges{KnownRange{"unit", "0 to 1"}, KnownRange{"pixels", "0 to 255"},
                                  KnownRange{"symmetric", "-1 to 1"}, KnownRange{"signed", "-128 to 127"}};

/// A recipe that is known by the dataset or library it comes from. A recipe in neither table is described by its
/// numbers.
struct KnownOwner {
    std::string_view name;
    std::string_view owner;
    std::string_view variant = {};
};

constexpr std::array kKnownOwners{
    KnownOwner{"imagenet", "ImageNet"},
    KnownOwner{"imagenet-bgr", "ImageNet", "BGR"},
    KnownOwner{"imagenet-tf", "ImageNet", "TensorFlow"},
    KnownOwner{"clip", "CLIP"},
    KnownOwner{"caffe", "Caffe"},
    KnownOwner{"caffe-rounded", "Caffe", "rounded"},
    KnownOwner{"caffe-0.017", "Caffe", "times 0.017"},
    KnownOwner{"detectron2", "Detectron2"},
    KnownOwner{"faster-rcnn", "Faster R-CNN"},
    KnownOwner{"centernet", "CenterNet"},
    KnownOwner{"openpose", "OpenPose"},
    KnownOwner{"vggface", "VGGFace"},
    KnownOwner{"vggface2", "VGGFace2"},
    KnownOwner{"cifar10", "CIFAR-10"},
    KnownOwner{"cifar10-narrow", "CIFAR-10", "narrow"},
    KnownOwner{"cifar100", "CIFAR-100"},
    KnownOwner{"mnist", "MNIST"},
    KnownOwner{"fashion-mnist", "Fashion-MNIST"},
    KnownOwner{"kinetics", "Kinetics"},
    KnownOwner{"slowfast", "SlowFast"},
};

struct RecipeWords {
    std::string title;
    std::string phrase;
    bool plural = false;
};

bool removeSuffix(std::string_view& name, std::string_view suffix) {
    const bool found = name.ends_with(suffix);
    if (found)
        name.remove_suffix(suffix.size());
    return found;
}

std::optional<RecipeWords> wordsByOwner(const Recipe& recipe) {
    std::string_view name = recipe.name;
    const bool meanOnly = removeSuffix(name, "-mean-only");
    const bool reversed = removeSuffix(name, "-reversed");
    const auto known = std::ranges::find(kKnownOwners, name, &KnownOwner::name);
    if (known == kKnownOwners.end())
        return std::nullopt;
    const bool hasStd = !meanOnly && recipe.scaling.deviation[0] != 1;
    std::vector<std::string> variants;
    if (!known->variant.empty())
        variants.emplace_back(known->variant);
    if (reversed)
        variants.emplace_back("reversed");
    if (meanOnly)
        variants.emplace_back("on 0 to 1, no std");
    const std::string constants =
        (hasStd ? "mean and std" : "mean") + (variants.empty() ? "" : " (" + joined(variants) + ")");
    return RecipeWords{fmt::format("{} {}", known->owner, constants), fmt::format("{}'s {}", known->owner, constants),
                       hasStd};
}

RecipeWords wordsFor(const Recipe& recipe) {
    if (recipe.isCustom())
        return {"Own constants", "its own constants", true};
    if (findRecipe(recipe.name) == nullptr)
        return {"Stated constants", "the stated constants", true};
    if (const auto known = std::ranges::find(kKnownRanges, recipe.name, &KnownRange::name); known != kKnownRanges.end())
        return {std::string(known->range), fmt::format("the {} scaling", known->range)};
    const std::string numbers = recipe.scaling.description();
    return wordsByOwner(recipe).value_or(RecipeWords{capitalized(numbers), numbers, recipe.subtractsMean()});
}

} // namespace

std::string recipeTitle(const Recipe& recipe) {
    return wordsFor(recipe).title;
}

std::string recipePhrase(const Recipe& recipe) {
    return wordsFor(recipe).phrase;
}

std::string recipeUndoneText(const Recipe& recipe) {
    const RecipeWords words = wordsFor(recipe);
    return words.phrase + (words.plural ? " are undone" : " is undone");
}

} // namespace ti
