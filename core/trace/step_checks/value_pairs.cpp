#include "core/trace/step_checks/step_check.hpp"

namespace ti {

std::vector<std::vector<ValuePair>> valuePairsOf(const Step& before, const Step& after) {
    // Enough to measure a share to half a percent, and to seldom miss one value in a thousand.
    constexpr Index kMostPlaces = 20'000;
    const ImageView a = before.inspection->view.item(0);
    const ImageView b = after.inspection->view.item(0);
    if (!a.sameItemSize(b) || a.channels() > kMostColourChannels)
        return {};
    std::vector<std::vector<ValuePair>> channels(std::min<Index>(a.channels(), 3));
    for (Index c = 0; c < std::ssize(channels); ++c) {
        for (Index number = 0; number < std::min(a.pixels(), kMostPlaces); ++number) {
            const Index place = samplePosition(number, kMostPlaces, a.pixels());
            const ValuePair pair{a.at(c, place / a.width(), place % a.width()),
                                 b.at(c, place / a.width(), place % a.width())};
            if (std::isfinite(pair.before + pair.after))
                channels[c].push_back(pair);
        }
        if (channels[c].empty())
            return {};
        std::ranges::sort(channels[c], {}, &ValuePair::before);
    }
    return channels;
}

} // namespace ti
