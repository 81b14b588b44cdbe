#include "ui/panels/shared.hpp"

#include <QComboBox>
#include <QToolButton>

namespace ti::ui {
namespace {

class HistogramPanel : public QWidget {
public:
    explicit HistogramPanel(Context context)
        : m_workspace(context.workspace), m_log(context.commands[Command::LogCounts]) {
        m_plot->setObjectName("histogram");
        m_legend->setWordWrap(false);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(3);
        QHBoxLayout* header = row({m_scope, m_legend, button(m_log, tr("Log"))});
        header->setStretch(1, 1);
        layout->addLayout(header);
        layout->addWidget(m_plot, 1);
        connect(m_log, &QAction::toggled, this, [this] { draw(); });
        connect(m_scope, &QComboBox::activated, this, [this] {
            if (Document* document = shownOn(m_workspace, Workspace::Page::Tensor))
                document->changeView([](ViewState& view) { view.region.reset(); });
        });
        context.commands.on(Command::NextScope, this, [this] { advance(m_scope); });
        follow(m_workspace, this, true, [this] { refresh(); });
    }

private:
    struct Wanted {
        std::shared_ptr<const Inspection> inspection;
        std::optional<Index> item;
        std::optional<Rect> region;
        std::optional<Index> map;
        bool operator==(const Wanted&) const = default;
    };

    void refresh() {
        const Document* document = shownOn(m_workspace, Workspace::Page::Tensor);
        Wanted wanted;
        if (document != nullptr && document->content().complete && document->hasPicture()) {
            const ViewState& view = document->view();
            wanted = {document->content().inspection, {}, view.region};
            if (view.region || m_scope->currentIndex() == 1) {
                wanted.item = view.item;
                if (wanted.inspection->view.channels() > kMostColourChannels)
                    wanted.map = view.preview.channel.value_or(0);
            }
        }
        if (std::exchange(m_wanted, wanted) == wanted)
            return;
        m_legend->setText(wanted.region ? tr("Region of %1x%2 at x %3, y %4. Click the picture to clear it.")
                                              .arg(wanted.region->width)
                                              .arg(wanted.region->height)
                                              .arg(wanted.region->left)
                                              .arg(wanted.region->top)
                                        : tr("Dot and bar: mean and std. Dashes: the recipe's bounds."));
        if (!wanted.inspection) {
            m_job.stop();
            m_series.clear();
            draw();
            return;
        }
        const auto work = [wanted, sources = document->content().sources()](const Control& control) {
            const Inspection& it = *wanted.inspection;
            std::optional<ImageView> part;
            if (wanted.item)
                part = cropped(it.view.item(*wanted.item), wanted.region.value_or(it.view.bounds()));
            if (part && wanted.map)
                part = withChannels(*part, *wanted.map, 1);
            return seriesOf(it, Inspector::read(sources, [&] { return distributionOf(it, part, control); }));
        };
        m_job.start(tr("Counting values"), work, [this](const std::vector<HistogramSeries>& series) {
            m_series = series;
            draw();
        });
    }

    void fail(const QString& cause) {
        m_legend->setText(cause.isEmpty() ? tr("The count was cancelled.") : tr("Not counted: %1.").arg(cause));
        m_series.clear();
        draw();
    }

    void draw() {
        std::vector<std::pair<double, QColor>> bounds;
        const RecipeFit* fit =
            m_wanted.inspection && m_wanted.inspection->recipe() && !m_wanted.inspection->meaning.is(Kind::Labels)
                ? &*m_wanted.inspection->recipe()
                : nullptr;
        for (Index c = 0;
             fit != nullptr && c < std::min<Index>(std::ssize(m_series), fit->recipe().scaling.isUniform() ? 1 : 3);
             ++c)
            for (const double level : {0.0, kWhite})
                bounds.emplace_back(fit->recipe().scaling.value(c, level),
                                    fit->recipe().scaling.isUniform() ? colourOf(Tone::Neutral) : m_series[c].colour);
        m_plot->showHistograms(m_series, bounds, m_log->isChecked());
    }

    Workspace& m_workspace;
    QAction* m_log;
    Plot* m_plot = new Plot;
    QComboBox* m_scope = choice({tr("Whole tensor"), tr("Current item")}, tr("What the histogram counts (H)"), "scope");
    QLabel* m_legend = label({}, Type::Quiet, "legend");
    Wanted m_wanted;
    std::vector<HistogramSeries> m_series;
    Job m_job{Job::Lane::Files, [this](const QString& cause) { fail(cause); }};
};

} // namespace

QWidget* makeHistogramPanel(Context context) {
    return new HistogramPanel(context);
}

} // namespace ti::ui
