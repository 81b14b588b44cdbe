#include "ui/pages/layers/layers_page.hpp"

#include "core/base/english.hpp"
#include "core/report/layers/layers_text.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/pages/layers/layers_column.hpp"
#include "ui/state/opening.hpp"
#include "ui/widgets/controls/menus.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/outcome_delegate.hpp"

#include <QMenu>
#include <QRegularExpression>
#include <QScrollBar>

namespace ti::ui {
namespace {

/// In the order of `LayerView`.
constexpr std::array kLayerViews{Command::WorstChannels, Command::AllChannels, Command::LayerWeights};

/// The list is narrow, so it leaves out what torch's exporter repeats: "/a/a.0/b/Conv_output_0" becomes "a.0/b/Conv".
QString shortened(QString name) {
    static const QRegularExpression repeated(R"(^/|_output_0$|(?<=/)([^/]+)/(?=\1\.))");
    return name.remove(repeated);
}

/// Gives its children exactly the same height, so that their tiles have one size and stay in columns.
class EqualRows : public QWidget {
public:
    [[nodiscard]] QSize minimumSizeHint() const override { return {24 * kUnit, 21 * kUnit}; }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        const QList<QWidget*> rows = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        const int each = height() / static_cast<int>(rows.size());
        for (int top = 0; QWidget * one : rows)
            one->setGeometry(0, std::exchange(top, top + each), width(), each);
    }
};

} // namespace

LayersPage::LayersPage(Context context) : m_context(context), m_model(context.workspace) {
    makeHeader();
    QWidget* middle = splitter("layerPlot", Qt::Vertical, makeChannels(), makePlot(), 1, kHistogramHeight + 4 * kUnit);
    QWidget* right =
        splitter("layerVerdict", Qt::Horizontal, middle, new LayersColumn(context, m_model), 1, kColumnWidth);
    setLayout(row({splitter("layerList", Qt::Horizontal, makeList(), right, 0, kFilesWidth + 9 * kUnit)}));
    context.commands.on(Command::NextLayer, this, [this] { m_model.choose(m_model.current() + 1); });
    context.commands.on(Command::PreviousLayer, this, [this] { m_model.choose(m_model.current() - 1); });
    context.commands.on(Command::DivergingLayer, this, [this] { m_model.choose(m_model.comparison()->layerToShow()); });
    context.commands.on(Command::OpenLayer, this, [this] { openLayer(m_context.workspace, *m_model.layer()); });
    for (std::size_t view = 0; view < kLayerViews.size(); ++view)
        context.commands.on(kLayerViews[view], this, [this, view] { m_model.setView(static_cast<LayerView>(view)); });
    connect(&m_model, &LayersModel::comparisonChanged, this, [this] { presentComparison(); });
    connect(&m_model, &LayersModel::choiceChanged, this, [this] { presentChoice(); });
    connect(&m_model, &LayersModel::imagesChanged, this, [this] { presentChannels(); });
    presentComparison();
}

void LayersPage::makeHeader() {
    const auto button = [&](Command command, const QString& text) {
        return new Button(m_context.commands[command], text);
    };
    m_input->describe(tr("What both models are run on"));
    m_input->setMenu([this](QMenu& menu) {
        ModelPair& pair = m_context.workspace.modelPair;
        addChoice(menu, tr("The bundled photos"), pair.paths().input.isEmpty(), [&pair] {
            pair.compare({pair.paths().a, pair.paths().b});
        });
        menu.addAction(m_context.commands[Command::InputFile]);
        menu.addAction(m_context.commands[Command::InputFolder]);
    });
    Button* swap = button(Command::SwapSides, tr("Swap A and B"));
    Button* exporting = button(Command::ExportHtml, tr("Export..."));
    m_headerRow = new ToolRow({m_title, named("input", m_input), nullptr, swap, exporting,
                               button(Command::EndComparison, tr("End comparison"))},
                              {exporting, swap});
    setHeader(m_headerRow);
}

QWidget* LayersPage::makeList() {
    useOutcomeDelegate(*m_list);
    m_list->setAccessibleName(tr("The layers"));
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (const Index number = m_list->indexOfTopLevelItem(item); item != nullptr && number != m_model.current())
            m_model.choose(number);
    });
    connect(m_list, &QTreeWidget::activated, m_context.commands[Command::OpenLayer], &QAction::trigger);
    m_count->setContentsMargins(kUnit, kUnit / 2, 0, 0);
    QWidget* pane = widgetWith(column({m_count, named("layers", m_list)}));
    pane->layout()->setContentsMargins(kUnit, kUnit, kUnit, kUnit);
    pane->setMinimumWidth(17 * kUnit);
    return pane;
}

QWidget* LayersPage::makeChannels() {
    auto* open = new Button(m_context.commands[Command::OpenLayer], tr("Open as two tensors"), Button::Look::Link);
    m_views = new SegmentedControl({{m_context.commands[Command::WorstChannels], tr("Worst channels")},
                                    {m_context.commands[Command::AllChannels], tr("All")},
                                    {m_context.commands[Command::LayerWeights], tr("Weights")}});
    QVBoxLayout* parts =
        column({widgetWith(row({m_views, nullptr, open})), named("layerText", m_layerText)}, kUnit / 2);
    parts->setContentsMargins(kMargin, kUnit, kMargin, 0);
    const std::array titles{tr("A"), tr("B"), tr("Difference")};
    constexpr std::array kNames{"channelsA", "channelsB", "channelsDifference"};
    auto* rows = new EqualRows;
    auto* scroller = new QScrollBar(Qt::Horizontal);
    scroller->setAccessibleName(tr("Channels"));
    // The rows keep their height whether it is shown or not.
    QSizePolicy policy = scroller->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    scroller->setSizePolicy(policy);
    scroller->hide();
    parts->addWidget(rows, 1);
    parts->addWidget(scroller);
    for (std::size_t at = 0; at < m_rows.size(); ++at) {
        TileView* strip = m_rows[at] = named(kNames[at], new TileView(TileView::Flow::Strip, titles[at]));
        auto* title = new Label(titles[at], TextStyle::Body, TextColour::Quiet, Label::Fit::Line);
        title->setFixedWidth(10 * kUnit);
        widgetWith(row({title, strip}, 0))->setParent(rows);
        strip->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(strip, &TileView::opened, m_context.commands[Command::OpenLayer], &QAction::trigger);
        connect(strip, &TileView::frameFailed, &m_context.workspace.notifications, &Notifications::rejected);
        connect(strip->horizontalScrollBar(), &QScrollBar::valueChanged, scroller, &QScrollBar::setValue);
        connect(scroller, &QScrollBar::valueChanged, strip->horizontalScrollBar(), &QScrollBar::setValue);
    }
    const QScrollBar* ofB = m_rows[1]->horizontalScrollBar();
    connect(ofB, &QScrollBar::rangeChanged, scroller, [scroller, rows](int first, int last) {
        scroller->setRange(first, last);
        scroller->setPageStep(rows->width());
        scroller->setVisible(last > first);
    });
    m_channels = widgetWith(parts);
    return onCanvasBackground(column({m_channels}));
}

QWidget* LayersPage::makePlot() {
    connect(m_plot, &SqnrPlot::chosen, &m_model, &LayersModel::choose);
    auto* heading = new Label(m_plot->accessibleName(), TextStyle::Heading, TextColour::Quiet, Label::Fit::Line);
    QWidget* head = widgetWith(row({heading, m_band, nullptr}));
    head->layout()->setContentsMargins(kMargin, kUnit, kMargin, 0);
    QVBoxLayout* parts = column({head, named("sqnr", m_plot)}, 0);
    parts->setStretch(1, 1);
    return m_plotPane = widgetWith(parts);
}

void LayersPage::presentComparison() {
    const ModelPair& pair = m_context.workspace.modelPair;
    const ModelComparison* comparison = m_model.comparison();
    m_title->setPlainText(pair.title());
    m_input->setText(
        tr("Input: %1").arg(pair.paths().input.isEmpty() ? tr("bundled photos") : shownNameOf(pair.paths().input)));
    m_headerRow->setAvailable(m_input, pair.result().sources.empty());
    m_count->setPlainText(comparison != nullptr ? qs(counted(std::ssize(comparison->layers), "layer") + " matched")
                                                : "");
    m_channels->setVisible(m_model.layer() != nullptr);
    m_plotPane->setVisible(m_model.layer() != nullptr);
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    if (m_model.layer() == nullptr)
        return;
    for (const ComparedLayer& layer : comparison->layers) {
        auto* item = new QTreeWidgetItem(m_list, {shortened(qs(layer.name()))});
        item->setData(0, OutcomeDelegate::kToneRole, static_cast<int>(toneOf(layer)));
        item->setData(0, OutcomeDelegate::kRightTextRole, qs(sqnrText(layer)));
        item->setToolTip(0, plainToolTip(qs(layer.name() + "\n" + layerText(layer))));
    }
    m_band->setPlainText(tr("in dB; green is expected for %1").arg(qs(comparison->precision.name)));
    presentChoice();
}

void LayersPage::presentChoice() {
    m_list->setCurrentItem(m_list->topLevelItem(static_cast<int>(m_model.current())));
    const ComparedLayer& layer = *m_model.layer();
    for (std::size_t view = 0; view < kLayerViews.size(); ++view)
        m_context.commands[kLayerViews[view]]->setChecked(view == static_cast<std::size_t>(m_model.view()));
    m_views->setAvailable(m_context.commands[Command::LayerWeights], layer.filters.has_value());
    m_layerText->setPlainText(qs(m_model.view() == LayerView::Weights ? weightsText(layer) : layerText(layer)));
    m_plot->setCurve(m_model.curve(), m_model.current());
}

void LayersPage::presentChannels() {
    for (std::size_t at = 0; at < m_rows.size(); ++at) {
        m_rows[at]->setTiles({});
        m_rows[at]->setTiles(m_model.tilesOf(static_cast<ActivationImages::Row>(at)));
    }
}

} // namespace ti::ui
