#include "core/render/readings.hpp"
#include "ui/panels/shared.hpp"

#include <QListWidget>

namespace ti::ui {
namespace {

constexpr int kReadingSide = 64;

struct Tile {
    Choices choices;
    std::optional<DumpSpec> dump;
    QImage thumbnail;

    [[nodiscard]] QString title() const {
        if (dump)
            return qs(dump->description()).replace(" (", "\n").replace(", ", "x").remove(')');
        const QString order = choices.order == ChannelOrder::Unknown ? "" : " " + qs(titleOf(choices.order));
        return qs(nameOf(choices.layout.value_or(Layout::None))) + order +
               (choices.otherMemoryOrder ? "\nother order" : "");
    }
};

std::vector<Tile> tilesFor(const Examined& examined, Index item, const Control& control) {
    return Inspector::read(examined.sources(), [&] {
        std::vector<Tile> tiles;
        for (const Reading& reading : readingsOf(*examined.sample, item, control))
            tiles.push_back({reading.choices, reading.dump, thumbnailOf(reading.picture, 2 * kReadingSide)});
        return tiles;
    });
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
        setIconSize({kReadingSide, kReadingSide});
        setFixedWidth(kReadingSide + 54);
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
    void choose(const Tile& reading) const {
        Document* document = shownOn(m_workspace, Workspace::Page::Tensor);
        if (document != nullptr && reading.dump)
            document->setDump(*reading.dump);
        else if (document != nullptr)
            document->changeChoices([&](Choices& choices) {
                choices.layout = reading.choices.layout;
                choices.otherMemoryOrder = reading.choices.otherMemoryOrder;
                choices.order = reading.choices.order;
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
                return tilesFor(content, item, control);
            },
            [this](const std::vector<Tile>& readings) {
                m_readings = readings;
                QListWidget::clear();
                for (const Tile& reading : m_readings) {
                    QIcon icon(QPixmap::fromImage(reading.thumbnail));
                    icon.addPixmap(QPixmap::fromImage(reading.thumbnail),
                                   QIcon::Selected); // Untinted, as colour is the point.
                    auto* item = new QListWidgetItem(icon, reading.title(), this);
                    item->setSizeHint(
                        {kReadingSide + 34, kReadingSide + 10 + fontMetrics().size(0, reading.title()).height()});
                }
                markCurrent();
            });
    }

    void fail(const QString& cause) {
        m_readings.clear();
        QListWidget::clear();
        auto* note = new QListWidgetItem(tr("Not drawn"), this);
        note->setToolTip("<p>" + cause.toHtmlEscaped() + "</p>");
        note->setFlags(Qt::NoItemFlags);
    }

    void markCurrent() {
        const Document* document = shownOn(m_workspace, Workspace::Page::Tensor);
        if (document == nullptr)
            return;
        const Inspection& it = *document->inspection();
        const auto current = std::ranges::find_if(m_readings, [&](const Tile& reading) {
            const Choices& how = reading.choices;
            return reading.dump || (how.layout == it.layout() &&
                                    how.otherMemoryOrder == document->request().options.choices.otherMemoryOrder &&
                                    (how.order == ChannelOrder::Bgr) == it.meaning.readsAsBgr());
        });
        setCurrentRow(static_cast<int>(current - m_readings.begin()));
    }

    Workspace& m_workspace;
    std::vector<Tile> m_readings;
    std::pair<std::shared_ptr<const Tensor>, Index> m_shown;
    Job m_job{Job::Lane::Files, [this](const QString& cause) { fail(cause); }};
};

} // namespace

QWidget* makeReadingsStrip(Context context) {
    return new ReadingsStrip(context);
}

} // namespace ti::ui
