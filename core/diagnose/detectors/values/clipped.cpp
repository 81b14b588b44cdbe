#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

void detectClipped(ItemCase& item) {
    // Photos with a white background or a black sky reach one end. A third at one end and a tenth at the other,
    // or half at one end with no gap before it, is the mark of a clamp.
    constexpr double kBothEnds = 0.1;
    constexpr double kTogether = 0.35;
    constexpr double kOneEnd = 0.5;
    constexpr Index kFewestValues = 48; // Per channel; line art and masks have fewer.
    const ValueSample& sample = item.sample;
    // A quick look samples too few values, and padding is one value too.
    if (!item.thorough || item.border || !isPictureSized(item.view) || item.view.channels() == 1)
        return;
    if (sample.distinct() < kFewestValues * std::ssize(sample.channels))
        return;
    double low = 0;
    double high = 0;
    for (const auto& values : sample.channels) {
        if (values.empty())
            return;
        const auto all = static_cast<double>(sample.pixels * std::ssize(sample.channels));
        low += static_cast<double>(values.front().count) / all;
        high += static_cast<double>(values.back().count) / all;
    }
    if (std::max(low, high) < kOneEnd && (std::min(low, high) < kBothEnds || low + high < kTogether))
        return;
    item.report(
        {.id = FindingId::Clipped,
         .title = "many values sit at the ends of their range",
         .evidence = {"about {at_min} equal the minimum and {at_max} the maximum. A plain background does this too.",
                      {Fact::share("at_min", low), Fact::share("at_max", high)}},
         .fix = Action::advice("Check for a clamp in the wrong units.",
                               "Clamp to 0..1 before standardizing, never after.")});
}

} // namespace

const Detectors detectors::kClipped{.item = ItemDetector{ItemScope::Picture, {Kind::Photo}, detectClipped}};

} // namespace ti
