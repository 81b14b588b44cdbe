#include "core/diagnose/recipe.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <cmath>

namespace ti {
namespace {

/// Constants that agree this well, in levels, give the same float32 values.
constexpr double kSameConstants = 2e-4;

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
        addIfNew({recipe.name + "-reversed", recipe.scaling.reversed(),
                  recipe.order == ChannelOrder::Rgb ? ChannelOrder::Bgr : ChannelOrder::Rgb, recipe.frequency});
    for (const Recipe& recipe : std::vector(recipes))
        addIfNew({recipe.name + "-mean-only",
                  {recipe.scaling.mean, {kWhite, kWhite, kWhite}},
                  recipe.order,
                  recipe.frequency});
    return recipes;
}

std::vector<double> parseNumbers(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string& word : split(text, ", []()")) {
        const auto number = parseNumber(word);
        if (!number)
            reject("'{}' is not a list of numbers such as 0.485,0.456,0.406", printable(text));
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace

Scaling Scaling::of(std::span<const double> mean, std::span<const double> deviation, double unit) {
    if ((mean.size() != 1 && mean.size() != 3) || (deviation.size() != 1 && deviation.size() != 3))
        reject("mean and std need one or three numbers each, not {} and {}", mean.size(), deviation.size());
    Scaling scaling;
    for (std::size_t c = 0; c < 3; ++c) {
        scaling.mean[c] = unit * mean[c % mean.size()];
        scaling.deviation[c] = unit * deviation[c % deviation.size()];
        if (!std::isfinite(scaling.mean[c] + scaling.deviation[c]) || scaling.deviation[c] <= 0)
            reject("mean must be finite and std above 0");
    }
    return scaling;
}

double Scaling::distanceTo(const Scaling& other) const {
    double distance = 0;
    for (Index c = 0; c < 3; ++c)
        for (const double end : {0.0, kWhite})
            distance = std::max(distance, std::abs(other.level(c, value(c, end)) - end));
    return distance;
}

std::string Scaling::description(Index channels) const {
    const auto text = [&](const Triple& values) {
        const bool same = channels == 1 || (values[0] == values[1] && values[1] == values[2]);
        return same ? numberText(values[0], 6) : numbersText(values, 6);
    };
    const std::string centred = mean == Triple{} ? "pixel" : fmt::format("(pixel - {})", text(mean));
    return deviation == Triple{1, 1, 1} ? centred : centred + " / " + text(deviation);
}

Scaling parseScaling(std::string_view mean, std::string_view deviation) {
    const std::vector<double> means = parseNumbers(mean);
    const std::vector<double> deviations = parseNumbers(deviation);
    const auto small = [](double number) { return number <= 1; };
    return Scaling::of(means, deviations,
                       std::ranges::all_of(means, small) && std::ranges::all_of(deviations, small) ? kWhite : 1);
}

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

Recipe recipeWith(const Scaling& scaling) {
    for (const Recipe& recipe : allRecipes())
        if (recipe.scaling.distanceTo(scaling) < kSameConstants)
            return recipe;
    return {"custom", scaling};
}

std::vector<Hypothesis> faultyForms(const Recipe& recipe) {
    std::vector<Hypothesis> forms;
    const auto add = [&](ValueFault fault, auto constants) {
        Scaling stored;
        for (std::size_t c = 0; c < 3; ++c)
            std::tie(stored.mean[c], stored.deviation[c]) =
                constants(recipe.scaling.mean[c], recipe.scaling.deviation[c]);
        forms.push_back({recipe, fault, stored});
    };
    using Pair = std::pair<double, double>;
    add(ValueFault::ScaledBefore, [](double m, double s) { return Pair{m * kWhite, s * kWhite}; });
    add(ValueFault::ScaledAfter, [](double m, double s) { return Pair{m, s * kWhite}; });
    if (recipe.scaling.mean[0] != 0 && recipe.scaling.deviation[0] > 1)
        add(ValueFault::NotScaled, [](double m, double s) { return Pair{m / kWhite, s / kWhite}; });
    if (recipe.standardizes()) {
        // Each once with the constants in 0..1 units, and once in 0..255 units.
        add(ValueFault::StandardizedTwice, [](double m, double s) { return Pair{m + s * m / kWhite, s * s / kWhite}; });
        add(ValueFault::StandardizedTwice, [](double m, double s) { return Pair{m + s * m, s * s}; });
        add(ValueFault::StdInverted, [](double m, double s) { return Pair{m, kWhite * kWhite / s}; });
        add(ValueFault::StdInverted, [](double m, double s) { return Pair{m, 1 / s}; });
    }
    // A whole mean taken off twice leaves whole numbers, which prove nothing.
    if (recipe.scaling.deviation[0] == 1 && recipe.scaling.mean[0] != std::round(recipe.scaling.mean[0]))
        add(ValueFault::StandardizedTwice, [](double m, double s) { return Pair{2 * m, s}; });
    return forms;
}

std::span<const Hypothesis> allHypotheses() {
    static const std::vector<Hypothesis> hypotheses = [] {
        std::vector<Hypothesis> all;
        for (const Recipe& recipe : allRecipes())
            all.push_back(Hypothesis::healthy(recipe));
        for (const Recipe& recipe : allRecipes()) {
            if (recipe.name.ends_with("-mean-only") && recipe.name != "imagenet-mean-only")
                continue;
            for (Hypothesis& form : faultyForms(recipe)) {
                const auto same = [&](const Hypothesis& known) {
                    return std::abs(known.stored.mean[0] - form.stored.mean[0]) < 1 &&
                           known.stored.distanceTo(form.stored) < kSameConstants;
                };
                if (std::ranges::none_of(all, same))
                    all.push_back(std::move(form));
            }
        }
        return all;
    }();
    return hypotheses;
}

} // namespace ti
