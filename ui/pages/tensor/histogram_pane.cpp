#include "ui/pages/tensor/histogram_pane.hpp"

#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QMenu>

namespace ti::ui {
namespace {

struct PresetCommand {
    Command command;
    std::optional<RangePreset> preset;
    const char* title;
};

constexpr std::array kPresetCommands{PresetCommand{Command::RangeAutomatic, std::nullopt, "Range"},
                                     PresetCommand{Command::RangePercentile, RangePreset::Percentile, "1% to 99%"},
                                     PresetCommand{Command::RangeSymmetric, RangePreset::Symmetric, "Symmetric"},
                                     PresetCommand{Command::RangeIgnoringZero, RangePreset::IgnoringZero, "Ignore 0"}};

} // namespace

HistogramPane::HistogramPane(Context context, TensorModel& tensor)
    : m_context(context), m_tensor(tensor), m_model(context.workspace),
      m_itemOnly(new Button(context.commands[Command::HistogramOfItem], tr("This item"), Button::Look::Link)) {
    m_range->describe(
        tr("The display range. Drag the handles, or pick a preset. Dashes mark the recipe's black and white."));
    m_range->setMenu([&commands = context.commands](QMenu& menu) {
        for (const PresetCommand& one : kPresetCommands)
            menu.addAction(commands[one.command]);
        menu.addAction(commands[Command::Stretched]);
    });
    QWidget* controls = widgetWith(column(
        {named("range", m_range),
         new Button(context.commands[Command::LogCounts], tr("Log counts"), Button::Look::Link), m_itemOnly, nullptr},
        2));
    controls->layout()->setContentsMargins(0, kUnit, kUnit, 0);
    controls->setFixedWidth(14 * kUnit);
    m_legend->setContentsMargins(kMargin, kUnit / 2, kMargin, 0);
    m_sparklines->setFixedHeight(7 * kUnit);
    m_sparklines->setFocusPolicy(Qt::TabFocus);
    keepArrowKeys(m_sparklines);
    QHBoxLayout* middle = row({named("histogram", m_plot), controls}, 0);
    middle->setStretch(0, 1);
    QVBoxLayout* parts = column({named("legend", m_legend), named("sparklines", m_sparklines)}, 0);
    parts->insertLayout(1, middle, 1);
    setLayout(parts);

    connectCommands();
    connect(m_plot, &HistogramPlot::rangeDragged, &m_model, &HistogramModel::dragTo);
    connect(m_plot, &HistogramPlot::pointed, &context.workspace.notifications, &Notifications::hoverText);
    for (const auto signal : {&TileView::clicked, &TileView::moved})
        connect(m_sparklines, signal, this, [this](Index channel) {
            m_tensor.change([&](ViewState& view) {
                view.preview.channel = channel;
                view.arrangement = Arrangement::One;
            });
        });
    connect(&m_model, &HistogramModel::changed, this, [this] { plot(); });
    connect(&tensor, &TensorModel::snapshotChanged, this, [this] { followView(); });
    plot();
    followView();
}

void HistogramPane::connectCommands() {
    const Commands& commands = m_context.commands;
    for (const PresetCommand& one : kPresetCommands)
        commands.on(one.command, this, [this, preset = one.preset] { m_model.usePreset(preset); });
    connect(commands[Command::LogCounts], &QAction::toggled, this, [this] { plot(); });
    commands.on(Command::HistogramOfItem, this, [this](bool checked) {
        m_tensor.change([&](ViewState& view) {
            view.countsItemOnly = checked;
            view.region.reset();
        });
    });
    commands.on(Command::CopyStatistics, this, [this] {
        if (m_model.lanes().empty())
            emit m_context.workspace.notifications.statusMessage(tr("The histogram is not ready."));
        else
            m_context.workspace.notifications.copy(m_model.statisticsText(), tr("the statistics"));
    });
}

void HistogramPane::plot() {
    m_legend->say(m_model.legend());
    m_plot->setBounds(m_model.bounds());
    m_plot->setLanes(m_model.lanes(), m_context.commands[Command::LogCounts]->isChecked());
    const Tiles sparklines = m_model.sparklines();
    const auto inspection = m_tensor.document() != nullptr ? m_tensor.document()->content().inspection : nullptr;
    m_sparklines->setVisible(sparklines.count > 0);
    if (std::exchange(m_sparklinesOf, inspection).lock() != inspection ||
        sparklines.count != m_sparklines->tiles().count)
        m_sparklines->setTiles(sparklines);
}

void HistogramPane::followView() {
    const std::shared_ptr<const ViewSnapshot>& snapshot = m_tensor.snapshot();
    const ViewState view = snapshot ? snapshot->view : ViewState{};
    const bool drawn = snapshot && snapshot->content.complete && view.isDrawn();
    // If each tile has its own range, the handles start at the minimum and maximum. Dragging one sets a common range.
    m_plot->setRange(drawn ? std::optional(snapshot->range().value_or(DisplayRange{
                                 snapshot->inspection().statistics.all.min, snapshot->inspection().statistics.all.max}))
                           : std::nullopt);
    QString title = view.preview.range ? tr("Custom") : tr("Stretched");
    if (view.rangePreset >= RangePreset::SoftTissue)
        title = tr("CT window");
    for (const PresetCommand& one : kPresetCommands) {
        const bool automatic = !view.preview.range && view.preview.mode != PreviewMode::Stretched;
        const bool isCurrent = one.preset == view.rangePreset && (one.preset || automatic);
        m_context.commands[one.command]->setChecked(isCurrent);
        if (isCurrent)
            title = tr(one.title);
    }
    m_range->setText(title);
    m_context.commands[Command::HistogramOfItem]->setChecked(view.countsItemOnly);
    m_itemOnly->setVisible(snapshot && snapshot->inspection().view.items() > 1);
    const bool onePlane = snapshot && view.arrangement == Arrangement::One && snapshot->image().channels.size() == 1;
    m_sparklines->setCurrent(onePlane ? snapshot->image().channels[0] : -1);
}

} // namespace ti::ui
