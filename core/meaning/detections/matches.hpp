#pragma once

#include "core/meaning/detections/detections.hpp"

namespace ti {

/// Which objects two sets of detections have in common. The boxes are in the same units wherever those can be told.
struct DetectionMatches {
    struct Item {
        std::vector<std::pair<Detection, Detection>> both;
        std::vector<Detection> onlyA;
        std::vector<Detection> onlyB;
    };

    std::vector<Item> items;
    Index both = 0;
    Index onlyA = 0;
    Index onlyB = 0;
    /// One side's boxes run from 0 to 1, and the size of the other side's input is not known.
    bool haveOtherUnits = false;

    [[nodiscard]] static DetectionMatches between(const Detections& a, const Detections& b,
                                                  double leastScore = kUsualScore);

    [[nodiscard]] bool areAllShared() const { return onlyA + onlyB == 0; }
};

} // namespace ti
