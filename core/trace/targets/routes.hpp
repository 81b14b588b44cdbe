#pragma once

#include "core/trace/targets/motion_fit.hpp"
#include "core/trace/trace.hpp"

namespace ti {

/// The moves that took a source image to a later step.
struct Route {
    Index source = 0;
    std::vector<Move> moves;

    /// From the source's coordinates to those after the first `count` moves.
    [[nodiscard]] Motion motionOf(std::size_t count) const;
    [[nodiscard]] Index stepAfter(std::size_t count) const { return count == 0 ? source : moves[count - 1].to; }
};

/// Measures, on demand, how the images of a trace were moved. It caches its results, so use it on one thread.
class Routes {
public:
    explicit Routes(const Trace& trace) : m_trace(trace) {}

    /// One route for each image that went into the step, such as the tiles of a mosaic. Empty if the step's geometry
    /// could not be measured.
    [[nodiscard]] const std::vector<Route>& to(Index step);
    /// The step's values must have been kept.
    [[nodiscard]] const GreyImage& greyOf(Index step);
    /// Whether every image that went into the steps so far could be placed.
    [[nodiscard]] bool areComplete() const { return m_areComplete; }

private:
    [[nodiscard]] std::optional<Motion> motionBetween(const Step& before, const Step& after);
    [[nodiscard]] std::vector<Route> through(Index input, Index step);

    const Trace& m_trace;
    std::map<Index, std::vector<Route>> m_routes;
    std::map<Index, GreyImage> m_greys;
    bool m_areComplete = true;
};

/// The size of an image step whose values were kept.
[[nodiscard]] Sides sidesOf(const Step& step);

} // namespace ti
