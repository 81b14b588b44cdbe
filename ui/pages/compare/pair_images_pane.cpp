#include "ui/pages/compare/pair_images_pane.hpp"

#include "ui/pages/linked_canvases.hpp"
#include "ui/pages/wipe_slider.hpp"
#include "ui/pages/zoom_button.hpp"
#include "ui/scenes/value_text.hpp"
#include "ui/widgets/controls/menus.hpp"
#include "ui/widgets/controls/segmented_control.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {
namespace {

/// In the order of `CompareModel::Mode`.
constexpr std::array kPairModes{Command::SideBySide, Command::Wipe, Command::Flicker, Command::Difference};
constexpr int kGainStep = 4;

} // namespace

PairImagesPane::Side PairImagesPane::makeSide(const char* canvasName, ReadingsDrawer& drawer) {
    Side side{named(canvasName, new Canvas), new Label({}, TextStyle::Strong, TextColour::Text, Label::Fit::Elide),
              new Label({}, TextStyle::Mono, TextColour::Quiet, Label::Fit::Line),
              std::make_unique<ReadingChips>(drawer, ReadingChips::Room::Tight)};

    const ReadingChips& chips = *side.chips;
    side.chipRow = new ToolRow({chips.layoutChip(), chips.orderChip(), chips.recipeChip(), nullptr},
                               {chips.recipeChip(), chips.orderChip(), chips.layoutChip()}, kControlHeight + kUnit);
    return side;
}

PairImagesPane::PairImagesPane(Context context, CompareModel& model, ReadingsDrawer& drawer)
    : m_context(context), m_model(model), m_sides{makeSide("canvasA", drawer), makeSide("canvasB", drawer)},
      m_zoom(newZoomButton(context.commands)),
      m_wipeRow(widgetWith(
          row({newWipeSlider(tr("Where A ends and B begins"), [&model](double share) { model.setWipe(share); })}))) {
    using enum Command;
    const Commands& commands = context.commands;
    auto* modes = new SegmentedControl({{commands[SideBySide], tr("Side by side")},
                                        {commands[Wipe], tr("Wipe")},
                                        {commands[Flicker], tr("Flicker")},
                                        {commands[Difference], tr("Difference")}});
    m_bar = new ToolRow({modes, nullptr, named("gain", m_gain), m_zoom}, {m_zoom, m_gain});
    m_gain->describe(tr("Makes a faint difference visible ([ and ])"));
    m_gain->setMenu([this](QMenu& menu) {
        for (int gain = 1; gain <= CompareModel::kMostGain; gain *= kGainStep)
            addChoice(menu, QString("×%1").arg(gain), gain == m_model.gain(), [this, gain] { m_model.setGain(gain); });
    });
    m_wipeRow->layout()->setContentsMargins(kMargin, kUnit / 2, kMargin, 0);
    QHBoxLayout* heads = row({}, 0);
    for (const Side& side : m_sides) {
        QHBoxLayout* name = row({side.title, side.shape, nullptr});
        name->setContentsMargins(kMargin, kUnit / 2, kUnit, 0);
        QWidget* head = widgetWith(column({widgetWith(name), side.chipRow}, 0));
        head->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        heads->addWidget(head, 1);
    }
    QHBoxLayout* foot = row({named("pairCaption", m_caption), m_colourBar}, kMargin);
    foot->setStretch(0, 1);
    foot->setContentsMargins(kMargin, kUnit / 2, kMargin, kUnit / 2);
    QVBoxLayout* parts = column({m_bar, widgetWith(row({m_sides[0].canvas, m_sides[1].canvas}, 0)), widgetWith(heads),
                                 m_wipeRow, m_sliders, widgetWith(foot)},
                                0);
    parts->setStretch(1, 1);
    setLayout(parts);

    linkCanvases(m_sides[0].canvas, m_sides[1].canvas);
    for (const auto& one : m_sides)
        listenTo(one.canvas);
    connect(m_sides[1].canvas, &Canvas::scaleChanged, this, [this] { m_zoom->setText(m_sides[1].canvas->zoomText()); });
    connect(m_sliders, &ItemSliders::moved, this, [this](Index item) {
        m_model.documentPair()->goTo({item, m_model.documentPair()->position().channel});
    });
    connectCommands();
    connect(&model, &CompareModel::viewChanged, this, [this] { refresh(); });
    connect(&context.workspace.documents, &DocumentList::changed, this, [this] { presentHeads(); });
    refresh();
}

void PairImagesPane::listenTo(Canvas* canvas) {
    connect(canvas, &Canvas::frameFailed, this,
            [this](const QString& cause) { m_caption->setPlainText(tr("Not redrawn: %1.").arg(cause)); });
    connect(canvas, &Canvas::hovered, this,
            [this](QPointF place) { emit m_context.workspace.notifications.hoverText(m_model.readoutAt(place)); });
    connect(canvas, &Canvas::menuRequested, this, [this](QPoint onScreen) {
        using enum Command;
        QMenu& menu = newMenu(this);
        for (const Command command : {UndoNext, UndoAll, SwapSides, ZoomFit, ZoomActual})
            menu.addAction(m_context.commands[command]);
        menu.popup(onScreen);
    });
}

void PairImagesPane::connectCommands() {
    const auto on = [this](Command command, const std::function<void()>& act) {
        m_context.commands.on(command, this, [this, act] {
            if (m_model.documentPair() != nullptr)
                act();
        });
    };
    for (std::size_t mode = 0; mode < kPairModes.size(); ++mode)
        on(kPairModes[mode], [this, mode] { m_model.setMode(static_cast<CompareModel::Mode>(mode)); });
    connectZoom(m_sides[1].canvas, on);
    on(Command::MoreGain, [this] { m_model.setGain(m_model.gain() * kGainStep); });
    on(Command::LessGain, [this] { m_model.setGain(m_model.gain() / kGainStep); });
    on(Command::NextChannel, [this] { m_model.stepFeatureMap(1); });
    on(Command::NextItem, [this] { m_model.step(1); });
    on(Command::PreviousItem, [this] { m_model.step(-1); });
}

void PairImagesPane::presentHeads() {
    const DocumentPair* documentPair = m_model.documentPair();
    if (documentPair == nullptr)
        return;
    const std::array documents{&documentPair->a(), &documentPair->b()};
    const std::array titles{tr("A, reference: %1%2"), tr("B, suspect: %1%2")};
    for (const int at : {0, 1}) {
        m_sides[at].chips->present(documents[at], *m_sides[at].chipRow);
        m_sides[at].shape->setPlainText(documents[at]->inspection() != nullptr
                                            ? sizesText(documents[at]->inspection()->asStored().tensor.shape)
                                            : QString());
        m_sides[at].title->setPlainText(
            titles[at].arg(documents[at]->origin().name, documents[at]->staleness().isEmpty() ? "" : tr(" (stale)")));
    }
    const Document& b = documentPair->b();
    m_sliders->setVisible(b.hasImage() && b.inspection()->asStored().view.items() > 1);
    if (b.hasImage())
        m_sliders->set(b.inspection()->asStored().view, b.inspection()->asStored().axes(),
                       m_model.documentPair()->position().item);
}

void PairImagesPane::refresh() {
    using Mode = CompareModel::Mode;
    const Mode mode = m_model.mode();
    for (std::size_t at = 0; at < kPairModes.size(); ++at)
        m_context.commands[kPairModes[at]]->setChecked(at == static_cast<std::size_t>(mode));
    presentHeads();
    m_sides[0].canvas->setVisible(mode == Mode::SideBySide);
    m_wipeRow->setVisible(mode == Mode::Wipe);
    m_bar->setAvailable(m_gain, mode == Mode::Difference);
    m_gain->setText(tr("Gain ×%1").arg(m_model.gain()));
    const std::optional<Rendition> difference = m_model.view() != nullptr ? m_model.difference() : std::nullopt;
    m_colourBar->setVisible(mode == Mode::Difference && difference);
    if (m_model.view() == nullptr) {
        const bool waiting = m_model.documentPair() != nullptr && m_model.result() == nullptr &&
                             m_model.documentPair()->problem().isEmpty();
        for (const Side& side : m_sides)
            side.canvas->setScene({}, waiting ? tr("Comparing...") : QString());
        m_caption->clear();
        return;
    }
    m_sides[0].canvas->setScene(m_model.sceneOfA());
    m_sides[1].canvas->setScene(m_model.secondScene(),
                                tr("The sizes differ. Undo the steps on the right (Shift+U) to line the images up."));
    if (difference)
        m_colourBar->set(difference->colourMap, difference->scale());
    m_caption->setPlainText(m_model.caption());
}

} // namespace ti::ui
