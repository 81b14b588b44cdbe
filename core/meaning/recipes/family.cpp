#include "core/meaning/recipes/family.hpp"

#include "core/base/names.hpp"

namespace ti {
namespace {

struct FamilyRow {
    std::string_view name;
    std::string_view phrase;
    std::string_view commonest;
    bool subtractsMean = false;
    /// The range of std, in levels. It holds the family's known recipes and custom constants, and stops short of the
    /// next family.
    double leastDeviation = 0;
    double mostDeviation = 0;
};

constexpr std::array kFamilyRows{
    FamilyRow{"pixels", "plain pixels from 0 to 255", "pixels", false, 0.7, 1.4},
    FamilyRow{"centred", "pixels with only their mean subtracted", "caffe", true, 0.7, 1.4},
    FamilyRow{"unit", "values from 0 to 1", "unit", false, 200, 320},
    FamilyRow{"symmetric", "values from -1 to 1", "symmetric", true, 105, 160},
    FamilyRow{"standardized", "standardized input", "imagenet", true, 25, 100},
    FamilyRow{"other", "an unusual scale of its own"},
    FamilyRow{"unknown", "input that could not be worked out"},
};

const FamilyRow& rowOf(Family family) {
    return kFamilyRows[static_cast<std::size_t>(family)];
}

} // namespace

std::string_view nameOf(Family family) {
    return rowOf(family).name;
}

Family parseFamily(std::string_view name) {
    std::array<std::string_view, kListedFamilies.size()> names;
    std::ranges::transform(kListedFamilies, names.begin(), [](Family family) { return nameOf(family); });
    return parseName<Family>("family", names, name);
}

std::string_view phraseOf(Family family) {
    return rowOf(family).phrase;
}

const Recipe& commonestOf(Family family) {
    return recipeNamed(rowOf(family).commonest);
}

Family familyOf(const Scaling& scaling) {
    // In levels. MNIST's mean of 33 is the lowest that is listed.
    constexpr double kLeastMean = 20;
    if (averageOf(scaling.mean) <= -kLeastMean)
        return Family::Other;
    const bool subtractsMean = averageOf(scaling.mean) >= kLeastMean;
    const double deviation = averageOf(scaling.deviation);
    const auto row = std::ranges::find_if(kFamilyRows, [&](const FamilyRow& one) {
        return one.subtractsMean == subtractsMean && deviation > one.leastDeviation && deviation < one.mostDeviation;
    });
    return row == kFamilyRows.end() ? Family::Other : static_cast<Family>(row - kFamilyRows.begin());
}

bool areAlike(const Scaling& one, const Scaling& other) {
    // Neighbouring families are a factor of two apart.
    const double octaves = std::abs(std::log2(averageOf(one.deviation) / averageOf(other.deviation)));
    return familyOf(one) == familyOf(other) && (familyOf(one) != Family::Other || octaves < 1);
}

} // namespace ti
