#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/report/verdict.hpp"

#include <fmt/core.h>

#include <bit>

namespace ti {
namespace {

std::string depthTitle(double white) {
    const auto levels = static_cast<std::uint64_t>(white) + 1;
    return std::has_single_bit(levels) ? counted(std::countr_zero(levels), "bit") : "0 to " + numberText(white);
}

/// "std 0.31, mean between 0.40 and 0.51".
std::string measuredConstantsText(const RecipeFit& fit, Index channels) {
    // A std below this many levels is shown in 0..255 units, since in 0..1 units it would read as 0.0.
    constexpr double kLeastUnitStd = 10;
    const Scaling& scaling = fit.recipe().scaling;
    const bool inLevels = scaling.deviation[0] < kLeastUnitStd;
    const double unit = inLevels ? 1 : kWhite;
    const double slack = std::max(fit.meanSlack, 1.0);
    const auto meanText = [&](double level) { return fmt::format("{:.{}f}", level / unit, inLevels ? 0 : 2); };
    std::vector<std::string> deviations;
    std::vector<std::string> means;
    for (Index c = 0; c < std::min<Index>(channels, 3); ++c) {
        deviations.push_back(numberText(scaling.deviation[c] / unit, 3));
        const std::string low = meanText(scaling.mean[c] - slack);
        const std::string high = meanText(scaling.mean[c] + slack);
        means.push_back(low == high ? "about " + low : fmt::format("between {} and {}", low, high));
    }
    for (std::vector<std::string>* texts : {&deviations, &means})
        if (!texts->empty() && std::ranges::count(*texts, texts->front()) == std::ssize(*texts))
            texts->resize(1);
    return fmt::format("std {}{} mean {}{}", joined(deviations), deviations.size() + means.size() > 2 ? ";" : ",",
                       joined(means), inLevels ? ", in 0..255 units" : "");
}

} // namespace

bool isSettled(const RecipeFit& fit) {
    // Under this, the other recipe is nearly as likely.
    constexpr double kSure = 0.75;
    return fit.exact && (fit.rival.empty() || fit.confidence >= kSure || fit.recipe().isPixels());
}

std::string constantsText(const RecipeFit& fit, Index channels) {
    return fit.recipe().isCustom() ? measuredConstantsText(fit, channels) : fit.recipe().scaling.description(channels);
}

std::string recipeTitle(const Inspection& inspection) {
    const ValueDomain& values = inspection.meaning.values;
    if (values.labels)
        return "Label ids";
    if (values.white)
        return depthTitle(*values.white);
    if (!values.recipe)
        return "No known recipe";
    return recipeTitle(values.recipe->recipe()) + (isSettled(*values.recipe) ? "" : ", likely");
}

std::string orderTitle(const Inspection& inspection) {
    const OrderEstimate& order = inspection.meaning.order;
    if (order.value == ChannelOrder::Unknown)
        return "Order unknown";
    return fmt::format("{}{}", titleOf(order.value), order.basis == Basis::Inferred ? ", likely" : "");
}

std::string orderText(const OrderEstimate& order) {
    if (order.value == ChannelOrder::Unknown)
        return "unknown";
    if (order.basis == Basis::Inferred)
        return fmt::format("likely {}", titleOf(order.value));
    return fmt::format("{}, {}", titleOf(order.value), order.basis == Basis::Chosen ? "as stated" : "from the file");
}

} // namespace ti
