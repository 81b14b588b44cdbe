#include "core/meaning/recipes/scaling.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <cmath>

namespace ti {
namespace {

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

/// Whether the constants have few decimals in this unit, and so were written in it.
bool isShortIn(const Scaling& scaling, double unit) {
    constexpr double kFourDecimals = 1e4;
    // The error of a constant that went through float32, in units of the fourth decimal.
    constexpr double kRoundingLeft = 1e-3;
    const auto isShort = [&](double value) {
        return std::abs(std::remainder(value / unit * kFourDecimals, 1.0)) < kRoundingLeft;
    };
    return std::ranges::all_of(scaling.mean, isShort) && std::ranges::all_of(scaling.deviation, isShort);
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

bool Scaling::sharesStepWith(const Scaling& other) const {
    // A step that is measured on float16 values is good to about this.
    constexpr double kSameStep = 1e-3;
    return std::abs(deviation[0] / other.deviation[0] - 1) < kSameStep;
}

std::string Scaling::description(Index channels) const {
    const auto text = [&](const Triple& values, double unit) {
        const bool same = channels == 1 || (values[0] == values[1] && values[1] == values[2]);
        std::vector<std::string> numbers;
        for (const double value : std::span(values).first(same ? 1 : 3))
            numbers.push_back(numberText(value / unit, 6));
        return joined(numbers);
    };
    const bool divides = deviation != Triple{1, 1, 1};
    if (mean == Triple{})
        return divides ? "a division by " + text(deviation, 1) : "no scaling";
    if (!divides)
        return fmt::format("mean {} in 0..255 units", text(mean, 1));
    if (isShortIn(*this, 1) && !isShortIn(*this, kWhite))
        return fmt::format("mean {}; std {} in 0..255 units", text(mean, 1), text(deviation, 1));
    return fmt::format("mean {}; std {}", text(mean, kWhite), text(deviation, kWhite));
}

Scaling parseScaling(std::string_view mean, std::string_view deviation) {
    const std::vector<double> means = parseNumbers(mean);
    const std::vector<double> deviations = parseNumbers(deviation);
    const auto small = [](double number) { return number <= 1; };
    return Scaling::of(means, deviations,
                       std::ranges::all_of(means, small) && std::ranges::all_of(deviations, small) ? kWhite : 1);
}

} // namespace ti
