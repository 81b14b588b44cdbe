#include "ui/pages/compare/plots_model.hpp"

namespace ti::ui {
namespace {

std::optional<DisplayRange> sharedExtentOf(DisplayRange a, DisplayRange b) {
    // A histogram is still readable when it spans this fraction of the axis.
    constexpr double kLeastShare = 0.4;
    const DisplayRange both{std::min(a.low, b.low), std::max(a.high, b.high)};
    const bool alike = std::min(a.high - a.low, b.high - b.low) >= kLeastShare * (both.high - both.low);
    return alike ? std::optional(both) : std::nullopt;
}

std::vector<ScatterSeries> scatterOf(const Inspection& ofA, const ImageView& a, const ImageView& b) {
    // This many points per channel show a line's shape and are still quick to draw.
    constexpr Index kPoints = 700;
    std::vector<ScatterSeries> all;
    for (Index c = 0; c < std::min({a.channels(), b.channels(), kMostColourChannels}); ++c) {
        ScatterSeries& series = all.emplace_back(ScatterSeries{QColor(channelColour(ofA, c))});
        for (Index point = 0; point < kPoints; ++point) {
            const Index y = scatter(point, b.height());
            const Index x = scatter(point + kPoints, b.width());
            const double first = a.at(c, spread(y, b.height(), a.height()), spread(x, b.width(), a.width()));
            if (const double second = b.at(c, y, x); std::isfinite(first + second)) {
                series.x << first;
                series.y << second;
            }
        }
    }
    return all;
}

PlotsModel::Plots plotsOf(const Comparison& comparison, const PairView& view, bool inOrderOfA, const Control& control) {
    // B's bins follow its own quantization step, unless undoing causes has given it A's scaling.
    const Inspection& gridOfB = view.b.restoration.sameAs(view.a.restoration) ? *comparison.a : *comparison.b;
    const std::vector<HistogramLane> a = lanesOf(*comparison.a, distributionOf(*comparison.a, view.a.view, control));
    const std::vector<HistogramLane> b =
        lanesOf(inOrderOfA ? *comparison.a : *comparison.b, distributionOf(gridOfB, view.b.view, control));
    return {{a, b}, sharedExtentOf(extentOf(a), extentOf(b)), scatterOf(*comparison.a, view.a.view, view.b.view)};
}

} // namespace

PlotsModel::PlotsModel(const CompareModel& compare) : m_compare(compare) {
    connect(&compare, &CompareModel::viewChanged, this, &PlotsModel::refresh);
    refresh();
}

void PlotsModel::refresh() {
    const std::shared_ptr<const PairView> view =
        m_compare.view() != nullptr ? m_compare.documentPair()->view() : nullptr;
    if (std::exchange(m_plotted, view) == view)
        return;
    if (!view) {
        m_job.stop();
        return take({});
    }
    const auto work = [compared = m_compare.documentPair()->compared(), view,
                       inOrderOfA =
                           m_compare.documentPair()->undone().contains(CauseId::ChannelOrder)](const Control& control) {
        return Inspector::read(compared.sources,
                               [&] { return plotsOf(*compared.comparison, *view, inOrderOfA, control); });
    };
    m_job.start({}, work, [this](const Plots& plots) { take(plots); });
}

void PlotsModel::take(const Plots& plots) {
    m_plots = plots;
    emit changed();
}

} // namespace ti::ui
