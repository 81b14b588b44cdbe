#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// A property in which the results of two traces differ, with the step of each trace that sets it.
struct Divergence {
    /// The most harmful come first.
    enum class Property : std::uint8_t { Order, Scaling, Pixels, Size, Filter, Layout, DType };

    Property property;
    Index stepOfA = 0;
    Index stepOfB = 0;
    std::shared_ptr<const Comparison> comparison; ///< For `Pixels`, the comparison of the two last steps.
};

[[nodiscard]] std::string_view nameOf(Divergence::Property property);

/// Where B, the suspect, diverges from A. Each trace is followed along one path, from an image to its last step.
struct TraceComparison {
    std::vector<Index> pathOfA;
    std::vector<Index> pathOfB;
    /// Whether both start from one image and augment nothing, so that their pixels could be compared too.
    bool comparedPixels = false;
    std::vector<Divergence> divergences; ///< In the order of B's steps.
    std::vector<Divergence::Property> unknown;
};

struct TracePair {
    const Trace& a;
    const Trace& b;
    const TraceComparison& comparison;

    /// The mark beside the headline: traces that could not be compared in full get no tick. As for two tensors, the
    /// exit status depends only on whether a difference was found.
    [[nodiscard]] Outcome outcome() const {
        if (!comparison.divergences.empty())
            return Outcome::Suspect;
        return comparison.comparedPixels && comparison.unknown.empty() ? Outcome::Clear : Outcome::Unknown;
    }
};

/// These two give nothing if the step does not show the property.
[[nodiscard]] std::optional<Scaling> scalingShownBy(const Step& step);
[[nodiscard]] std::optional<Filter> filterOf(const Step& step);

/// Rejects a trace with no image.
[[nodiscard]] TraceComparison compareTraces(const Trace& a, const Trace& b, const Control& control);

} // namespace ti
