#include "ui/pages/tensor/model/histogram_model.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/thumbnail.hpp"
#include "ui/scenes/value_text.hpp"

namespace ti::ui {

HistogramModel::HistogramModel(Workspace& workspace) : m_workspace(workspace) {
    for (const auto signal : {&Navigation::changed, &Navigation::contentChanged, &Navigation::viewChanged})
        connect(&workspace.navigation, signal, this, &HistogramModel::refresh);
    refresh();
}

Document* HistogramModel::document() const {
    Document* shown = m_workspace.navigation.documentOn(PageId::Tensor);
    return shown != nullptr && shown->content().complete && shown->hasImage() ? shown : nullptr;
}

void HistogramModel::refresh() {
    Counted wanted;
    if (document() != nullptr) {
        const ViewState& view = document()->view();
        wanted = {.inspection = document()->content().inspection, .region = view.region};
        if (view.region || view.countsItemOnly)
            wanted.item = view.item;
        const bool onePlane = showsPlanes(*wanted.inspection) ? !view.preview.bands : view.preview.channel.has_value();
        if (wanted.inspection->view.channels() > kMostColourChannels && view.arrangement == Arrangement::One &&
            onePlane)
            wanted.map = view.preview.channel.value_or(0);
    }
    if (std::exchange(m_counted, wanted) == wanted)
        return;
    if (!wanted.inspection) {
        m_job.stop();
        m_sources.clear();
        return take({});
    }
    m_sources = document()->content().sources();
    const auto work = [wanted, sources = m_sources](const Control& control) {
        const ImageView& all = wanted.inspection->view;
        std::optional<ImageView> part;
        if (wanted.item)
            part = cropped(all.item(*wanted.item), wanted.region.value_or(all.item(*wanted.item).bounds()));
        if (wanted.map)
            part = withChannels(part.value_or(all), *wanted.map, 1);
        return Inspector::read(sources, [&] { return distributionOf(*wanted.inspection, part, control); });
    };
    m_job.start(tr("Computing the histogram"), work, [this](const Distribution& distribution) { take(distribution); });
}

void HistogramModel::take(const Distribution& distribution) {
    m_problem.clear();
    m_distribution = distribution;
    m_lanes = m_counted.inspection ? lanesOf(*m_counted.inspection, distribution) : std::vector<HistogramLane>();
    emit changed();
    if (document() != nullptr && document()->view().rangePreset)
        usePreset(document()->view().rangePreset);
}

void HistogramModel::fail(const QString& cause) {
    m_problem = cause.isEmpty() ? tr("The histogram was cancelled.") : tr("Not counted: %1.").arg(cause);
    m_distribution = {};
    m_lanes.clear();
    emit changed();
}

void HistogramModel::usePreset(std::optional<RangePreset> preset) {
    Document* shown = m_workspace.navigation.documentOn(PageId::Tensor);
    if (shown == nullptr)
        return;
    const std::optional<DisplayRange> range = preset ? rangeBy(*preset, m_distribution.sample) : std::nullopt;
    if (preset && !range && !m_lanes.empty())
        emit m_workspace.notifications.statusMessage(tr("There are too few distinct values to set a range."));
    shown->changeView([&](ViewState& view) {
        view.rangePreset = preset;
        view.preview.range = range;
        view.beforeAndAfter = view.beforeAndAfter && !range;
    });
}

void HistogramModel::dragTo(DisplayRange range) const {
    if (document() != nullptr)
        document()->changeView([&](ViewState& view) {
            view.rangePreset.reset();
            view.preview.range = range;
            view.beforeAndAfter = false;
        });
}

std::vector<DisplayRange> HistogramModel::bounds() const {
    std::vector<DisplayRange> bounds;
    if (!m_counted.inspection || !m_counted.inspection->recipe() || m_counted.inspection->meaning.is(Kind::Labels))
        return bounds;
    const Scaling& scaling = m_counted.inspection->recipe()->recipe().scaling;
    for (Index c = 0; c < std::ssize(m_lanes); ++c)
        bounds.push_back({scaling.value(c, 0), scaling.value(c, kWhite)});
    return bounds;
}

QString HistogramModel::legend() const {
    QStringList sentences{m_problem};
    if (const std::optional<Rect>& region = m_counted.region)
        sentences << tr("The region of %1×%2 at x %3, y %4; click the image to clear it.")
                         .arg(region->width)
                         .arg(region->height)
                         .arg(region->left)
                         .arg(region->top);
    if (m_distribution.outliers > 0) {
        const Moments all = pooled(m_distribution.moments);
        sentences << tr("Left out: %1 far from the rest. All run from %2 to %3.")
                         .arg(qs(counted(m_distribution.outliers, "value")), qs(numberText(all.min, 4)),
                              qs(numberText(all.max, 4)));
    }
    return sentences.join(' ').trimmed();
}

QString HistogramModel::statisticsText() const {
    const QString unnamed = m_counted.map ? QString::number(*m_counted.map) : "all";
    QStringList lines{"channel\tcount\tmin\tmax\tmean\tstd\tnan\tinf"};
    for (const HistogramLane& lane : m_lanes) {
        const Moments& values = lane.moments;
        QStringList cells{lane.name.isEmpty() ? unnamed : lane.name, QString::number(values.count)};
        for (const double statistic : {values.min, values.max, values.mean, values.deviation()})
            cells << qs(numberText(values.count > 0 ? statistic : kNaN, 7));
        lines << (cells << QString::number(values.nan) << QString::number(values.inf)).join('\t');
    }
    return lines.join('\n') + '\n';
}

Tiles HistogramModel::sparklines() const {
    constexpr double kSparklineAspect = 5;
    const std::shared_ptr<const Inspection> inspection = m_counted.inspection;
    if (!inspection || std::ssize(inspection->statistics.channels) <= kMostColourChannels)
        return {};
    const auto draw = [inspection, sources = m_sources](Index channel, QSize box) {
        const Moments& values = inspection->statistics.channels[channel];
        const Quantiles sample =
            Inspector::read(sources, [&] { return Quantiles::of(withChannels(inspection->view, channel, 1)); });
        return sparklineOf(sample, {values.min, values.isConstant() ? values.min + 1 : values.max}, kPooledColour, box);
    };
    const auto caption = [inspection](Index channel) {
        return Tiles::Caption{QString::number(channel), meanAndDeviationText(inspection->statistics.channels[channel])};
    };
    return {.count = std::ssize(inspection->statistics.channels),
            .aspect = kSparklineAspect,
            .draw = draw,
            .caption = caption,
            .slow = true};
}

} // namespace ti::ui
