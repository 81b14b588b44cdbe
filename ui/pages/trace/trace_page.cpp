#include "ui/pages/trace/trace_page.hpp"

#include "core/base/english.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/pages/trace/step_images_pane.hpp"
#include "ui/pages/trace/trace_column.hpp"
#include "ui/widgets/controls/menus.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/plots/histogram_plot.hpp"

namespace ti::ui {

TracePage::TracePage(Context context)
    : m_context(context), m_model(context.workspace), m_images(new StepImagesPane(context, m_model)),
      m_histogram(makeHistogram()) {
    makeHeader();
    QVBoxLayout* middle = column({makeStrip(0), makeStrip(1), m_images}, 0);
    middle->setStretch(2, 1);
    QWidget* left = splitter("tracePlots", Qt::Vertical, onCanvasBackground(middle), m_histogram, 1, kHistogramHeight);
    setLayout(row({splitter("trace", Qt::Horizontal, left, new TraceColumn(context, m_model), 1, kColumnWidth)}));
    connectCommands();
    connect(&context.workspace.traces, &OpenTraces::changed, this, [this] { presentHeader(); });
    connect(&m_model, &TraceModel::stripsChanged, this, [this] { presentStrips(); });
    connect(&m_model, &TraceModel::choiceChanged, this, [this] { presentChoice(); });
    presentStrips();
    presentChoice();
}

void TracePage::makeHeader() {
    using enum Command;
    for (const auto& [command, text] : {std::pair{SwapSides, tr("Swap A and B")},
                                        {RunAgain, tr("Run again")},
                                        {CompareOpen, tr("Compare with another trace...")},
                                        {EndComparison, tr("End comparison")}})
        m_buttons[command] = new Button(m_context.commands[command], text);
    m_buttons[CompareOpen]->setObjectName("compareTarget");
    m_pass->describe(tr("Each pass follows one image through the script ([ and ])"));
    m_pass->setMenu([this](QMenu& menu) {
        const TraceModel::Strip& strip = m_model.strips().front();
        for (Index pass = 0; pass < strip.traced.trace->passes; ++pass)
            addChoice(menu, qs(passTitle(*strip.traced.trace, pass)), pass == strip.step().pass,
                      [this, pass] { m_model.showPass(pass); });
    });
    m_headerRow = new ToolRow({m_title, m_count, named("pass", m_pass), m_buttons[SwapSides], nullptr,
                               m_buttons[RunAgain], m_buttons[CompareOpen], m_buttons[EndComparison]},
                              {m_count, m_buttons[CompareOpen], m_buttons[SwapSides]});
    setHeader(m_headerRow);
}

QWidget* TracePage::makeStrip(std::size_t strip) {
    auto* view = new TileView(TileView::Flow::Strip, strip == 0 ? tr("Steps") : tr("Steps of B"));
    m_strips[strip] = named(strip == 0 ? "steps" : "stepsB", view);
    for (const auto signal : {&TileView::moved, &TileView::clicked})
        connect(view, signal, this, [this, strip](Index place) { m_model.choose(strip, place); });
    connect(view, &TileView::opened, this, [this] { m_model.openStepAsTensor(); });
    connect(view, &TileView::frameFailed, &m_context.workspace.notifications, &Notifications::rejected);
    connect(view, &TileView::hovered, this, [this, strip](Index place) {
        const TraceModel::Strip* shown =
            place >= 0 && strip < m_model.strips().size() ? &m_model.strips()[strip] : nullptr;
        emit m_context.workspace.notifications.hoverText(
            shown != nullptr ? qs(verdictOf(*shown->traced.trace, shown->steps[place]).title) : QString());
    });
    m_sideNames[strip] = new Label(strip == 0 ? "A" : "B", TextStyle::Title, TextColour::Quiet, Label::Fit::Line);
    m_sideNames[strip]->setFixedWidth(4 * kUnit);
    m_sideNames[strip]->setContentsMargins(kMargin, 0, 0, 6 * kUnit);
    QHBoxLayout* frames = row({m_sideNames[strip], view}, 0);
    frames->setContentsMargins(0, kUnit, 0, 0);
    return m_stripRows[strip] = widgetWith(column({widgetWith(frames), divider()}, 0));
}

QWidget* TracePage::makeHistogram() {
    auto* plot = named("histogram", new HistogramPlot(HistogramPlot::MeanAndStd::Visible));
    plot->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    QAction* log = m_context.commands[Command::LogCounts];
    const auto draw = [this, plot, log] { plot->setLanes(m_model.lanes(), log->isChecked()); };
    connect(log, &QAction::toggled, this, draw);
    connect(&m_model, &TraceModel::lanesChanged, this, draw);
    connect(plot, &HistogramPlot::pointed, &m_context.workspace.notifications, &Notifications::hoverText);
    QVBoxLayout* parts = column({plot});
    parts->setContentsMargins(0, kUnit / 2, 0, 0);
    return widgetWith(parts);
}

void TracePage::connectCommands() {
    const auto on = [this](Command command, const std::function<void()>& act) {
        m_context.commands.on(command, this, [this, act] {
            if (!m_model.strips().empty())
                act();
        });
    };
    on(Command::NextStep, [this] { m_model.step(1); });
    on(Command::PreviousStep, [this] { m_model.step(-1); });
    on(Command::NextPass, [this] { m_model.stepPass(1); });
    on(Command::PreviousPass, [this] { m_model.stepPass(-1); });
    on(Command::NextProblem, [this] { m_model.showNextProblem(); });
    on(Command::OpenStep, [this] { m_model.openStepAsTensor(); });
}

void TracePage::presentHeader() {
    const OpenTraces& traces = m_context.workspace.traces;
    if (traces.current() == nullptr)
        return;
    const bool isPair = traces.reference() != nullptr;
    const QString& name = traces.current()->origin.name;
    m_title->setPlainText(isPair ? tr("%1 against %2").arg(traces.reference()->origin.name, name) : name);
    const TraceModel::Strip* strip = m_model.strips().size() == 1 ? m_model.strips().data() : nullptr;
    m_headerRow->setAvailable(m_count, strip != nullptr);
    m_headerRow->setAvailable(m_pass, strip != nullptr && strip->traced.trace->passes > 1);
    if (strip != nullptr) {
        m_count->setPlainText(tr("Trace, %1").arg(qs(counted(std::ssize(strip->steps), "step"))));
        m_pass->setText(tr("Pass %1 of %2").arg(strip->step().pass + 1).arg(strip->traced.trace->passes));
    }
    m_buttons[Command::RunAgain]->setText(isPair ? tr("Run B again") : tr("Run again"));
    m_headerRow->setAvailable(m_buttons[Command::RunAgain],
                              traces.trace() != nullptr && traces.trace()->recording.launch);
    m_headerRow->setAvailable(m_buttons[Command::CompareOpen], !isPair);
    m_headerRow->setAvailable(m_buttons[Command::SwapSides], isPair);
    m_headerRow->setAvailable(m_buttons[Command::EndComparison], isPair);
}

void TracePage::presentStrips() {
    for (std::size_t strip = 0; strip < m_strips.size(); ++strip) {
        const bool isShown = strip < m_model.strips().size();
        m_stripRows[strip]->setVisible(isShown);
        m_sideNames[strip]->setVisible(m_model.isPair());
        m_strips[strip]->setTiles({});
        if (isShown)
            m_strips[strip]->setTiles(m_model.tilesOf(strip));
    }
    m_images->setVisible(!m_model.strips().empty());
    fitToHeight();
}

void TracePage::presentChoice() {
    for (std::size_t strip = 0; strip < m_model.strips().size(); ++strip)
        m_strips[strip]->setCurrent(m_model.strips()[strip].chosen);
    presentHeader();
}

/// The images matter most, so the histogram is hidden if it would leave them too little height.
void TracePage::fitToHeight() {
    constexpr int kStripHeight = 16 * kUnit;
    constexpr int kHeightOfEachOfTwo = 13 * kUnit;
    constexpr int kLeastForImages = 36 * kUnit;
    const int each = m_model.isPair() ? kHeightOfEachOfTwo : kStripHeight;
    for (TileView* strip : m_strips)
        strip->setFixedHeight(each);
    const int left = height() - static_cast<int>(m_model.strips().size()) * (each + kUnit) - kHistogramHeight;
    m_histogram->setVisible(!m_model.strips().empty() && left >= kLeastForImages);
}

void TracePage::resizeEvent(QResizeEvent* event) {
    fitToHeight();
    Page::resizeEvent(event);
}

} // namespace ti::ui
