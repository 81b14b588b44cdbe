#include "core/meaning/recipes/scaling.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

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
    const auto text = [&](const Triple& values) {
        const bool same = channels == 1 || (values[0] == values[1] && values[1] == values[2]);
        return same ? numberText(values[0], 6) : numbersText(values, 6);
    };
    std::string centred = mean == Triple{} ? "pixel" : fmt::format("(pixel - {})", text(mean));
    if (std::ranges::max(mean) < 0)
        centred = fmt::format("(pixel + {})", text({-mean[0], -mean[1], -mean[2]}));
    return deviation == Triple{1, 1, 1} ? centred : centred + " / " + text(deviation);
}

Scaling parseScaling(std::string_view mean, std::string_view deviation) {
    const std::vector<double> means = parseNumbers(mean);
    const std::vector<double> deviations = parseNumbers(deviation);
    const auto small = [](double number) { return number <= 1; };
    return Scaling::of(means, deviations,
                       std::ranges::all_of(means, small) && std::ranges::all_of(deviations, small) ? kWhite : 1);
}

} // namespace ti
