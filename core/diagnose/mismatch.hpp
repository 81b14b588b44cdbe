#pragma once

#include "core/ops/action.hpp"

namespace ti {

/// Something that was expected of a tensor and does not hold.
struct Mismatch {
    std::string key;
    std::string expected;
    std::string got;
    std::string note;
    std::string tensor;         ///< Its name in a contract.
    std::optional<Shape> index; ///< The first offending element.
    /// The tensor is as it should be and only the rule is too coarse, which makes this the least of mismatches.
    bool excused = false;
    Action fix; ///< Set once it is part of an inspection.
    /// Against a model, it has a clause and sentences of its own for the verdict.
    std::string title;
    std::string detail;

    [[nodiscard]] std::string text() const { return "[expected " + expected + " got " + got + "]"; }
};

} // namespace ti
