#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// One way in which two traces leave their images unlike, with the step of each that settles it.
struct Divergence {
    /// Those that do the most harm come first.
    enum class Property : std::uint8_t { Order, Scaling, Pixels, Size, Filter, Layout, DType };

    Property property;
    Index stepOfA = 0;
    Index stepOfB = 0;
    std::shared_ptr<const Comparison> comparison; ///< Of the two ends, for `Pixels`.
};

[[nodiscard]] std::string_view nameOf(Divergence::Property property);

/// Where B, the suspect, parts from A. Each is followed along one way from an image to its end.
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

    /// Traces that could not be compared in full are not known to agree.
    [[nodiscard]] Outcome outcome() const {
        if (!comparison.divergences.empty())
            return Outcome::Suspect;
        return comparison.comparedPixels && comparison.unknown.empty() ? Outcome::Clear : Outcome::Unknown;
    }
};

/// Nothing where a step does not show it.
[[nodiscard]] std::optional<Scaling> scalingShownBy(const Step& step);
[[nodiscard]] std::optional<Filter> filterOf(const Step& step);

/// Rejects a trace with no image.
[[nodiscard]] TraceComparison compareTraces(const Trace& a, const Trace& b, const Control& control);

} // namespace ti
