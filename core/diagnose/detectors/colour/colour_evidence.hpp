#pragma once

#include "core/diagnose/evidence.hpp"
#include "core/meaning/colour/channel_order.hpp"

namespace ti {

/// Adds how sure the colours make an order.
inline void addConfidence(Evidence& evidence, const OrderEstimate& order) {
    // Anything higher would read as 100%, which colours never prove.
    constexpr double kMostShown = 0.99;
    evidence.add("{confidence} confidence from the colours of {pictures}",
                 {Fact::share("confidence", std::min(order.confidence, kMostShown)),
                  Fact::count("pictures", order.pictures(), "picture")});
}

} // namespace ti
