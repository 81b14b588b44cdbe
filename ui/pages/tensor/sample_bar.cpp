#include "ui/pages/tensor/sample_bar.hpp"

#include "core/report/kind_words.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/state/availability.hpp"
#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/controls/menus.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QMenu>

namespace ti::ui {
namespace {

constexpr int kOpacitySteps = 20;

QWidget* captioned(const QString& caption, QWidget* control) {
    control->setAccessibleName(caption);
    QWidget* group =
        widgetWith(row({new Label(caption, TextStyle::Body, TextColour::Quiet, Label::Fit::Line), control}));
    group->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return group;
}

bool hasClassIds(const Inspection& inspection) {
    const Annotations& annotations = *inspection.annotations;
    const auto holdsIds = [](const RelatedEntry& related) {
        return related.kind == Kind::ClassIds || related.kind == Kind::Scores;
    };
    return inspection.meaning.isAmong({Kind::Labels, Kind::ClassIds, Kind::Scores, Kind::Detections}) ||
           !annotations.classes.empty() || !annotations.masks.empty() ||
           std::ranges::any_of(annotations.related, holdsIds);
}

} // namespace

SampleBar::SampleBar(Context context, TensorModel& tensor)
    : m_context(context), m_tensor(tensor), m_model(context.workspace, tensor),
      m_play(new Button(context.commands[Command::Play], tr("Play"))),
      m_slices(new Button(context.commands[Command::ShowLayouts], {}, Button::Look::Link)),
      m_bandsGroup(captioned(tr("Red, green and blue bands"), named("bands", m_bands))),
      m_targets(new Button(context.commands[Command::ShowTargets], tr("Overlay"))),
      m_opacityGroup(captioned(tr("Opacity"), named("opacity", m_opacity))),
      m_names(new Button(context.commands[Command::OpenClassNames], tr("Class names..."), Button::Look::Link)) {
    named("kindChip", m_kind)->describe(tr("The kind of tensor. Choose another (J)"));
    m_kind->setMenu([this](QMenu& menu) { fillKindMenu(menu); });
    m_slices->describe(tr("The axis that is sliced. Show all three (Shift+L), or take the next (L)"));
    named("window", m_window)->describe(tr("Window and level, for Hounsfield units (Shift+W)"));
    m_window->setMenu([this](QMenu& menu) { fillWindowMenu(menu); });
    named("boxFormat", m_boxFormat)->describe(tr("How the four numbers of a box are read. Try the others (W)"));
    m_boxFormat->setMenu([this](QMenu& menu) { fillBoxFormatMenu(menu); });
    m_bands->setFixedWidth(12 * kUnit);
    m_bands->setPlaceholderText("2, 1, 0");
    m_bands->setFocusPolicy(Qt::ClickFocus);
    m_bands->setAcceptDrops(false);
    m_opacity->setRange(0, kOpacitySteps);
    m_opacity->setFixedWidth(10 * kUnit);
    m_opacity->setFocusPolicy(Qt::TabFocus);
    keepArrowKeys(m_opacity);
    m_row = new ToolRow(
        {m_play, m_slices, m_window, m_bandsGroup, m_targets, m_boxFormat, m_opacityGroup, nullptr, m_names},
        {m_names, m_opacityGroup, m_window, m_boxFormat, m_slices}, kControlHeight + kUnit);
    setLayout(row({m_row}));

    connectCommands();
    connect(&m_model, &SampleModel::playingChanged, this, [this] { refresh(); });
    connect(&tensor, &TensorModel::snapshotChanged, this, [this] { refresh(); });
    context.follow(this, [this] { refresh(); });
}

void SampleBar::connectCommands() {
    using enum Command;
    const auto on = [this](Command command, auto handler) { m_context.commands.on(command, this, handler); };
    const auto changeOpacity = [this](int steps) {
        m_model.setOpacity(m_tensor.document()->view().opacity + 3.0 * steps / kOpacitySteps);
    };
    on(ChooseKind, [this] {
        QMenu& menu = newMenu(window());
        fillKindMenu(menu);
        menu.popup(m_kind->mapToGlobal(m_kind->rect().bottomLeft()));
    });
    on(Play, [this](bool checked) { m_model.setPlaying(checked); });
    on(NextCtWindow, [this] { m_model.nextCtWindow(); });
    on(ChooseBands, [this] {
        m_bands->setFocus();
        m_bands->selectAll();
    });
    on(ShowTargets, [this](bool checked) { m_tensor.change([&](ViewState& view) { view.showTargets = checked; }); });
    on(NextBoxFormat, [this] { m_model.nextBoxFormat(); });
    on(MoreOpacity, [changeOpacity] { changeOpacity(1); });
    on(LessOpacity, [changeOpacity] { changeOpacity(-1); });
    connect(m_bands, &QLineEdit::returnPressed, this, [this] {
        m_model.chooseBands(m_bands->text());
        window()->setFocus(); // Leaving the field makes single-key shortcuts work again.
    });
    connect(m_opacity, &QSlider::valueChanged, this,
            [this](int value) { m_model.setOpacity(1.0 * value / kOpacitySteps); });
}

void SampleBar::fillKindMenu(QMenu& menu) {
    const Document* document = m_context.workspace.navigation.documentOn(PageId::Tensor);
    if (document == nullptr)
        return;
    const std::optional<Kind> stated = document->request().options.choices.kind;
    addChoice(menu, tr("Detect automatically"), !stated, [this] { m_model.stateKind(std::nullopt); });
    menu.addSeparator();
    for (std::size_t at = 0; at < kKindNames.size(); ++at) {
        const auto kind = static_cast<Kind>(at);
        addChoice(menu, qs(titleOf(kind)), kind == stated, [this, kind] { m_model.stateKind(kind); });
    }
    menu.addSeparator();
    menu.addAction(tr("Name its axes..."), m_context.commands[Command::Expectations], &QAction::trigger);
}

void SampleBar::fillWindowMenu(QMenu& menu) {
    const ViewState& view = m_tensor.document()->view();
    addChoice(menu, tr("Whole range"), !view.preview.range, [this] { m_model.useCtWindow(std::nullopt); });
    for (const auto& [preset, title] : kCtWindows) {
        const DisplayRange range = rangeBy(preset, {}).value();
        addChoice(menu,
                  tr("%1: width %2, level %3").arg(title).arg(range.high - range.low).arg((range.low + range.high) / 2),
                  view.rangePreset == preset, [this, chosen = preset] { m_model.useCtWindow(chosen); });
    }
}

void SampleBar::fillBoxFormatMenu(QMenu& menu) {
    const std::optional<BoxFormat> stated = m_tensor.document()->request().options.choices.boxFormat;
    addChoice(menu, tr("Detect automatically"), !stated, [this] { m_model.stateBoxFormat(std::nullopt); });
    menu.addSeparator();
    for (const BoxFormat format : kBoxFormats)
        addChoice(menu, qs(format.title()), format == stated, [this, format] { m_model.stateBoxFormat(format); });
}

void SampleBar::showAvailableControls(const Document& document) {
    const Workspace& workspace = m_context.workspace;
    const Inspection& inspection = *document.inspection();
    const std::shared_ptr<const ViewSnapshot>& snapshot = m_tensor.snapshot();
    const std::vector<std::pair<QWidget*, bool>> offers{
        {m_play, isAvailable(Needs::Sequence, workspace)},
        {m_slices, inspection.axes().find(AxisRole::Depth) >= 0},
        {m_window, isAvailable(Needs::Volume, workspace)},
        {m_bandsGroup, isAvailable(Needs::Bands, workspace)},
        {m_targets, isAvailable(Needs::Targets, workspace)},
        {m_boxFormat, isAvailable(Needs::Boxes, workspace)},
        {m_opacityGroup, isAvailable(Needs::Targets, workspace) && snapshot && snapshot->images.back().overlay},
        {m_names, hasClassIds(inspection) && !inspection.annotations->classNames}};
    for (const auto& [control, available] : offers)
        m_row->setAvailable(control, available);
    setVisible(std::ranges::any_of(offers, &std::pair<QWidget*, bool>::second));
}

void SampleBar::refresh() {
    const Commands& commands = m_context.commands;
    commands[Command::Play]->setChecked(m_model.isPlaying());
    m_play->setText(m_model.isPlaying() ? tr("Pause") : tr("Play"));
    if (const Document* any = m_context.workspace.navigation.documentOn(PageId::Tensor))
        m_kind->setText(qs(kindTitle(*any->inspection())));
    const Document* document = m_tensor.document();
    if (document == nullptr)
        return hide();

    const Inspection& inspection = *document->inspection();
    const ViewState& view = document->view();
    commands[Command::ShowTargets]->setChecked(view.showTargets);

    m_slices->setText(tr("Slices along axis %1").arg(inspection.axes().find(AxisRole::Depth)));
    const auto* window = std::ranges::find(kCtWindows, view.rangePreset, &std::pair<RangePreset, const char*>::first);
    m_window->setText(window == kCtWindows.end() ? tr("CT window")
                                                 : tr("CT window: %1").arg(QString(window->second).toLower()));
    if (!inspection.annotations->boxes.empty())
        m_boxFormat->setText(tr("Boxes: %1").arg(qs(boxFormatText(inspection.annotations->boxes[0].reading))));
    if (const std::shared_ptr<const ViewSnapshot>& snapshot = m_tensor.snapshot(); snapshot && !m_bands->hasFocus()) {
        const std::vector<Index>& bands = snapshot->image().channels;
        m_bands->setText(snapshot->image().kind == Rendition::Kind::Bands
                             ? QString("%1, %2, %3").arg(bands[0]).arg(bands[1]).arg(bands[2])
                             : QString());
    }
    const QSignalBlocker quiet(m_opacity);
    m_opacity->setValue(qRound(view.opacity * kOpacitySteps));
    showAvailableControls(*document);
}

} // namespace ti::ui
