#include "core/compare/recovered/recovered.hpp"

#include "core/base/text.hpp"
#include "core/stats/moments.hpp"

#include <fmt/core.h>

namespace ti {

std::optional<Index> Recovered::fillLevel() const {
    constexpr double kWholeLevel = 0.01;
    const double level = fill.empty() ? kNaN : std::round(fill[0]);
    const bool whole = std::ranges::all_of(fill, [&](double one) { return std::abs(one - level) < kWholeLevel; });
    return whole && level >= 0 && level <= kWhite ? std::optional(static_cast<Index>(level)) : std::nullopt;
}

Lines phrase::resizedSizes(const Framing& framing) {
    if (framing.sizing == Framing::Sizing::Fit && framing.roundsDown)
        return {fmt::format("width, height = min({0}, width * {1} // height), min({1}, height * {0} // width)",
                            framing.frame.width, framing.frame.height)};
    if (framing.sizing == Framing::Sizing::Fit)
        return {fmt::format("scale = min({} / width, {} / height)", framing.frame.width, framing.frame.height),
                "width, height = round(width * scale), round(height * scale)"};
    if (framing.roundsDown)
        return {"short = min(width, height)",
                fmt::format("width, height = width * {0} // short, height * {0} // short", framing.side())};
    return {fmt::format("scale = {} / min(width, height)", framing.side()),
            "width, height = round(width * scale), round(height * scale)"};
}

std::string phrase::corner(Framing::Placing placing, const Rect& part, const std::string& spareWidth,
                           const std::string& spareHeight) {
    if (placing == Framing::Placing::Centre)
        return fmt::format("left, top = ({}) // 2, ({}) // 2", spareWidth, spareHeight);
    if (placing == Framing::Placing::RoundedCentre)
        return fmt::format("left, top = round(({}) / 2), round(({}) / 2)", spareWidth, spareHeight);
    return fmt::format("left, top = {}, {}", part.left, part.top);
}

std::string phrase::constants(const Recovered& steps, const Triple& levels, double unit) {
    std::vector<std::string> numbers;
    for (std::size_t c = 0; c < steps.channels.size(); ++c)
        numbers.push_back(numberText(levels[std::min<std::size_t>(c, 2)] / unit, 8));
    return "[" + joined(numbers) + "]";
}

std::string phrase::fillValues(const Recovered& steps) {
    // The fill went from a value to a level and back, which leaves this much of a 0.
    constexpr double kZero = 1e-6;
    std::vector<double> values;
    for (Index c = 0; c < std::ssize(steps.fill); ++c) {
        const double value = steps.recipe.value(c, steps.fill[c]);
        values.push_back(std::abs(value) < kZero ? 0 : value);
    }
    return numbersText(values, 7);
}

} // namespace ti
