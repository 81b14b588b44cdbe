#include "ui/pages/trace/step_images_pane.hpp"

#include "ui/pages/linked_canvases.hpp"
#include "ui/pages/wipe_slider.hpp"
#include "ui/pages/zoom_button.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/layout/tool_row.hpp"

namespace ti::ui {
namespace {

/// In the order of `TraceModel::Mode`.
constexpr std::array kStepModes{Command::StepBeforeAfter, Command::StepWipe, Command::StepDifference};

} // namespace

void StepImagesPane::Pane::present(const TraceModel::Side& side) const {
    canvas->setScene(side.scene, side.placeholder);
    title->setPlainText(side.title);
}

StepImagesPane::Pane StepImagesPane::makePane(const char* name, QWidget* besideTitle) {
    Pane pane{named(name, new Canvas), new Label({}, TextStyle::Body, TextColour::Text, Label::Fit::Elide)};
    QHBoxLayout* foot = row({nullptr, pane.title, nullptr});
    if (besideTitle != nullptr)
        foot->insertWidget(2, besideTitle);
    foot->setContentsMargins(kMargin, kUnit / 2, kMargin, kUnit);
    QVBoxLayout* parts = column({pane.canvas, widgetWith(foot)}, 0);
    parts->setStretch(0, 1);
    pane.whole = widgetWith(parts);
    pane.whole->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    return pane;
}

StepImagesPane::StepImagesPane(Context context, TraceModel& model)
    : m_context(context), m_model(model), m_panes{makePane("before", nullptr), makePane("after", m_colourBar)},
      m_modes(new SegmentedControl({{context.commands[Command::StepBeforeAfter], tr("Side by side")},
                                    {context.commands[Command::StepWipe], tr("Wipe")},
                                    {context.commands[Command::StepDifference], tr("Difference")}})),
      m_zoom(newZoomButton(context.commands)),
      m_wipeRow(widgetWith(
          row({newWipeSlider(tr("Where the left image ends"), [&model](double share) { model.setWipe(share); })}))) {
    auto* inspect = new Button(context.commands[Command::OpenStep], tr("Open as a tensor"), Button::Look::Link);
    m_wipeRow->layout()->setContentsMargins(kMargin, 0, kMargin, kUnit / 2);
    QHBoxLayout* images = row({}, 0);
    for (const Pane& pane : m_panes)
        images->addWidget(pane.whole, 1);
    QVBoxLayout* parts =
        column({new ToolRow({m_modes, nullptr, inspect, m_zoom}, {inspect, m_zoom}), widgetWith(images), m_wipeRow}, 0);
    parts->setStretch(1, 1);
    setLayout(parts);

    linkCanvases(m_panes[0].canvas, m_panes[1].canvas);
    for (const auto& one : m_panes)
        listenTo(one.canvas);
    connect(m_panes[1].canvas, &Canvas::scaleChanged, this, [this] { m_zoom->setText(m_panes[1].canvas->zoomText()); });
    connectCommands();
    connect(&model, &TraceModel::viewChanged, this, [this] { refresh(); });
    refresh();
}

void StepImagesPane::listenTo(Canvas* canvas) {
    connect(canvas, &Canvas::frameFailed, &m_context.workspace.notifications, &Notifications::rejected);
    connect(canvas, &Canvas::hovered, this,
            [this](QPointF place) { emit m_context.workspace.notifications.hoverText(m_model.readoutAt(place)); });
}

void StepImagesPane::connectCommands() {
    const auto on = [this](Command command, const std::function<void()>& act) {
        m_context.commands.on(command, this, [this, act] {
            if (isVisible())
                act();
        });
    };
    for (std::size_t mode = 0; mode < kStepModes.size(); ++mode)
        on(kStepModes[mode], [this, mode] { m_model.setMode(static_cast<TraceModel::Mode>(mode)); });
    connectZoom(m_panes[1].canvas, on);
}

void StepImagesPane::refresh() {
    using Mode = TraceModel::Mode;
    const Mode mode = m_model.mode();
    for (std::size_t at = 0; at < kStepModes.size(); ++at)
        m_context.commands[kStepModes[at]]->setChecked(at == static_cast<std::size_t>(mode));
    m_modes->setAvailable(m_context.commands[Command::StepDifference], !m_model.isPair());
    const bool hasStep = !m_model.strips().empty();
    const TraceModel::Side left = hasStep ? m_model.left() : TraceModel::Side{};
    m_panes[0].present(left);
    m_panes[1].present(hasStep ? m_model.right() : TraceModel::Side{});
    m_panes[0].whole->setVisible(mode == Mode::BeforeAndAfter && !left.title.isEmpty());
    m_wipeRow->setVisible(mode == Mode::Wipe && left.scene);
    const std::optional<Rendition>& difference = m_model.difference();
    m_colourBar->setVisible(mode == Mode::Difference && difference);
    if (difference)
        m_colourBar->set(difference->colourMap, difference->scale());
}

} // namespace ti::ui
