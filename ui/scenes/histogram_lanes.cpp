#include "ui/scenes/histogram_lanes.hpp"

#include "core/render/rendition.hpp"
#include "ui/jobs/qt_text.hpp"

namespace ti::ui {

std::vector<HistogramLane> lanesOf(const Inspection& inspection, const Distribution& distribution) {
    std::vector<HistogramLane> lanes;
    if (distribution.histograms.size() == 1)
        return {{{}, QColor(kPooledColour), distribution.histograms[0], distribution.moments[0]}};
    for (Index c = 0; c < std::ssize(distribution.histograms); ++c)
        lanes.push_back({qs(channelName(inspection, c)), QColor(channelColour(inspection, c)),
                         distribution.histograms[c], distribution.moments[c]});
    return lanes;
}

DisplayRange extentOf(const std::vector<HistogramLane>& lanes) {
    DisplayRange extent{kInfinity, -kInfinity};
    for (const HistogramLane& lane : lanes) {
        if (lane.moments.count == 0)
            continue;
        extent.low = std::min(extent.low, lane.histogram.centre(-1));
        extent.high = std::max(extent.high, lane.histogram.centre(std::ssize(lane.histogram.counts)));
    }
    return extent.low < extent.high && std::isfinite(extent.high - extent.low) ? extent : DisplayRange{};
}

} // namespace ti::ui
