#include "core/base/text.hpp"
#include "ui/panels/shared.hpp"

#include <QListWidget>

namespace ti::ui {
namespace {

constexpr int kSide = 64;

struct Reading {
    QString title;
    QImage thumbnail;
    InspectOptions options;
    std::optional<DumpSpec> dump;
};

/// No fault is undone in these, or the wrong readings would look right.
QImage pictureOf(const Inspection& glance, Index item) {
    return thumbnailOf(renditionOf(glance, std::min(item, glance.view.items() - 1), {PreviewMode::AsModelSees}),
                       2 * kSide);
}

std::vector<Reading> readingsOf(const Document::Content& content, Index item, const Control& control) {
    std::vector<Reading> readings;
    if (content.tensor->guessed) {
        for (const DumpSpec& spec : content.source->dumpReadings())
            readings.push_back({qs(spec.description()).replace(" (", "\n").replace(", ", "x").remove(')'),
                                pictureOf(glanceAt(readDump(content.source->file().bytes(), spec), {}), 0),
                                {},
                                spec});
        return readings;
    }
    const Inspection inferred = glanceAt(*content.tensor, {});
    std::vector<Layout> layouts = layoutsOfRank(content.tensor->rank());
    std::ranges::stable_partition(layouts, [&](Layout layout) { return layout == inferred.layout.shownAs; });
    const bool scrambled = inferred.diagnosis.correctionFor(0).repair == Correction::Repair::Unscramble;
    for (const Layout layout : layouts) {
        for (const bool other : {scrambled, !scrambled}) {
            const Index channels = viewOf(*content.tensor, layout).channels();
            if (other && channels == 1)
                continue;
            control.throwIfCancelled();
            Inspection glance =
                layout == inferred.layout.shownAs && !other ? inferred : glanceAt(*content.tensor, {layout, other});
            const auto orders = !glance.hasColours()    ? std::vector{ChannelOrder::Unknown}
                                : inferred.readsAsBgr() ? std::vector{ChannelOrder::Bgr, ChannelOrder::Rgb}
                                                        : std::vector{ChannelOrder::Rgb, ChannelOrder::Bgr};
            for (const ChannelOrder order : orders) {
                glance.order = {order, 1, Basis::Chosen};
                const QString title =
                    qs(nameOf(layout)) + (order == ChannelOrder::Unknown ? "" : " " + qs(nameOf(order)).toUpper());
                readings.push_back(
                    {title + (other ? "\nother order" : ""), pictureOf(glance, item), {layout, other, order}, {}});
            }
        }
    }
    return readings;
}

class ReadingsStrip : public QListWidget {
public:
    explicit ReadingsStrip(Context context) : m_workspace(context.workspace) {
        setObjectName("readings");
        setToolTip(tr("Every way to read this memory, the likeliest first. Click one to choose it."));
        setViewMode(QListView::IconMode);
        setFlow(QListView::TopToBottom);
        setWrapping(false);
        setMovement(QListView::Static);
        setIconSize({kSide, kSide});
        setFixedWidth(kSide + 54);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollMode(ScrollPerPixel);
        setFocusPolicy(Qt::TabFocus);
        QFont small = font();
        small.setPointSizeF(small.pointSizeF() * 0.88);
        setFont(small);
        for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
            connect(this, signal, this,
                    [this](const QListWidgetItem* item) { choose(m_readings[QListWidget::row(item)]); });
        follow(m_workspace, this, true, [this] { refresh(); });
    }

private:
    void choose(const Reading& reading) const {
        Document* document = shownOn(m_workspace, Workspace::Page::Tensor);
        if (document != nullptr && reading.dump)
            document->setDump(*reading.dump);
        else if (document != nullptr)
            document->changeOptions([&](InspectOptions& options) {
                options.layout = reading.options.layout;
                options.otherMemoryOrder = reading.options.otherMemoryOrder;
                options.order = reading.options.order;
            });
    }

    void refresh() {
        const Document* document = shownOn(m_workspace, Workspace::Page::Tensor);
        if (document == nullptr || !document->hasPicture()) {
            m_job.stop();
            m_shown = {};
            m_readings.clear();
            QListWidget::clear();
            return;
        }
        markCurrent();
        const auto wanted = std::pair(document->content().tensor, document->view().item);
        if (std::exchange(m_shown, wanted) == wanted)
            return;
        m_job.start(
            {},
            [content = document->content(), item = wanted.second](const Control& control) {
                return readingsOf(content, item, control);
            },
            [this](const std::vector<Reading>& readings) {
                m_readings = readings;
                QListWidget::clear();
                for (const Reading& reading : m_readings) {
                    QIcon icon(QPixmap::fromImage(reading.thumbnail));
                    icon.addPixmap(QPixmap::fromImage(reading.thumbnail),
                                   QIcon::Selected); // Untinted, as colour is the point.
                    auto* item = new QListWidgetItem(icon, reading.title, this);
                    item->setSizeHint({kSide + 34, kSide + 10 + fontMetrics().size(0, reading.title).height()});
                }
                markCurrent();
            });
    }

    void markCurrent() {
        const Document* document = shownOn(m_workspace, Workspace::Page::Tensor);
        if (document == nullptr)
            return;
        const Inspection& it = *document->inspection();
        const auto current = std::ranges::find_if(m_readings, [&](const Reading& reading) {
            const InspectOptions& how = reading.options;
            return reading.dump || (how.layout == it.layout.shownAs &&
                                    how.otherMemoryOrder == document->request().options.otherMemoryOrder &&
                                    (how.order == ChannelOrder::Bgr) == it.readsAsBgr());
        });
        setCurrentRow(static_cast<int>(current - m_readings.begin()));
    }

    Workspace& m_workspace;
    std::vector<Reading> m_readings;
    std::pair<std::shared_ptr<const Tensor>, Index> m_shown;
    Job m_job{Job::Lane::Files};
};

} // namespace

QWidget* makeReadingsStrip(Context context) {
    return new ReadingsStrip(context);
}

} // namespace ti::ui
