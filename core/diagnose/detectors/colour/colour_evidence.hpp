#pragma once

#include "core/meaning/colour/channel_order.hpp"
#include "core/verdict/evidence.hpp"

namespace ti {

/// The evidence for a channel order that was inferred from the colours.
[[nodiscard]] inline Evidence evidenceOfColours(const OrderEstimate& order) {
    // Anything higher would read as 100%, which colours never prove.
    constexpr double kMostShown = 0.99;
    return {"the colours of {pictures} suggest it, but cannot prove it",
            {Fact::share("confidence", std::min(order.confidence, kMostShown)),
             Fact::count("pictures", order.images(), "image")}};
}

} // namespace ti
