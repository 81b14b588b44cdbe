#include "ui/pages/tensor/view_bar.hpp"

#include "core/base/strings.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/pages/zoom_button.hpp"
#include "ui/state/availability.hpp"
#include "ui/widgets/controls/menus.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {
namespace {

constexpr std::array kModeCommands{
    std::pair{Command::Corrected, PreviewMode::Corrected}, std::pair{Command::AsStored, PreviewMode::AsStored},
    std::pair{Command::Stretched, PreviewMode::Stretched}, std::pair{Command::ModelsView, PreviewMode::AsModelSees}};

template <class Enum>
Enum following(Enum value, std::size_t count) {
    return static_cast<Enum>((static_cast<std::size_t>(value) + 1) % count);
}

QString channelTitle(const Inspection& inspection, std::optional<Index> channel) {
    if (!channel && !showsPlanes(inspection))
        return QObject::tr("All channels");
    return QObject::tr("Channel %1").arg(qs(channelName(inspection, channel.value_or(0))));
}

} // namespace

ViewBar::ViewBar(Context context, TensorModel& model)
    : m_context(context), m_model(model),
      m_exif(new Button(context.commands[Command::ApplyExif], tr("Apply EXIF rotation"), Button::Look::Link)),
      m_zoom(newZoomButton(context.commands)) {
    using enum Command;
    const Commands& commands = context.commands;
    m_one->setCheckable(true);
    m_one->setToolTip(tr("One image (G)"));
    m_modes = new SegmentedControl({{commands[ModelsView], tr("Model's view")},
                                    {commands[Corrected], tr("Corrected")},
                                    {commands[BeforeAfter], tr("Both")},
                                    {commands[AsStored], tr("As stored")}});
    m_arrangements = new SegmentedControl({{commands[Summary], tr("Classes")},
                                           {commands[Grid], tr("Grid")},
                                           {m_one, tr("One")},
                                           {commands[Table], tr("Table")}});
    m_row = new ToolRow(
        {m_modes, nullptr, m_exif, m_sort, named("channel", m_channel), m_colourMap, m_zoom, m_arrangements},
        {m_colourMap, m_exif, m_channel, m_sort, m_zoom, m_arrangements});
    setLayout(row({m_row}));
    m_channel->describe(tr("Channel (C)"));
    m_channel->setMenu([this](QMenu& menu) { fillChannelMenu(menu); });
    m_sort->describe(tr("The order of the tiles (Shift+G)"));
    m_sort->setMenu([this](QMenu& menu) { fillSortMenu(menu); });
    m_colourMap->describe(tr("Colour map (M)"));
    m_colourMap->setMenu([this](QMenu& menu) {
        for (const ColourMap map : kColourMaps)
            addChoice(menu, qs(capitalized(std::string(nameOf(map)))),
                      map == m_model.document()->view().preview.colourMap,
                      [this, map] { m_model.change([map](ViewState& view) { view.preview.colourMap = map; }); });
    });
    connectCommands();
    connect(&context.workspace.navigation, &Navigation::viewChanged, this, [this] { refresh(); });
    connect(&model, &TensorModel::snapshotChanged, this, [this] { refresh(); });
    refresh();
}

void ViewBar::connectCommands() {
    using enum Command;
    const auto on = [this](Command command, auto handler) { m_context.commands.on(command, this, handler); };
    const auto edit = [&](Command command, void (*change)(ViewState&, bool)) {
        on(command, [this, change](bool checked) { m_model.change([&](ViewState& view) { change(view, checked); }); });
    };
    for (const auto& [command, mode] : kModeCommands)
        on(command, [this, chosen = mode] { m_model.setMode(chosen); });
    on(BeforeAfter, [this](bool checked) { m_model.setBeforeAndAfter(checked); });
    on(Grid, [this](bool checked) { m_model.setArrangement(checked ? Arrangement::Grid : Arrangement::One); });
    on(Table, [this](bool checked) { m_model.setArrangement(checked ? Arrangement::Table : Arrangement::One); });
    on(Summary, [this](bool checked) { m_model.setArrangement(checked ? Arrangement::Summary : Arrangement::One); });
    connect(m_one, &QAction::triggered, this, [this] { m_model.setArrangement(Arrangement::One); });
    on(NextSort, [this] { m_model.sortBy(following(m_model.document()->view().sortKey, kSortKeyNames.size())); });
    on(NextChannel, [this] { m_model.nextChannel(); });
    on(NextItem, [this] { m_model.step(1); });
    on(PreviousItem, [this] { m_model.step(-1); });
    edit(ReverseSort, [](ViewState& view, bool checked) { view.descending = checked; });
    edit(MarkRange, [](ViewState& view, bool checked) { view.preview.markOutOfRange = checked; });
    edit(ApplyExif, [](ViewState& view, bool checked) { view.preview.applyExif = checked; });
    edit(ShowMasks, [](ViewState& view, bool checked) { view.showMasks = checked; });
    edit(NextColourMap,
         [](ViewState& view, bool) { view.preview.colourMap = following(view.preview.colourMap, kColourMaps.size()); });
}

void ViewBar::fillChannelMenu(QMenu& menu) const {
    // A longer menu would be hard to use, and the grid shows all channels anyway.
    constexpr Index kMostListed = 16;
    const Inspection& inspection = *m_model.document()->inspection();
    const std::optional<Index> current = m_model.document()->view().preview.channel;
    const auto add = [&](std::optional<Index> channel) {
        addChoice(menu, channelTitle(inspection, channel), channel == current,
                  [this, channel] { m_model.change([&](ViewState& view) { view.preview.channel = channel; }); });
    };
    if (!showsPlanes(inspection))
        add(std::nullopt);
    const Index first = current.value_or(0) / kMostListed * kMostListed;
    for (Index channel = first; channel < std::min(first + kMostListed, inspection.view.channels()); ++channel)
        add(channel);
    if (inspection.view.channels() > kMostListed)
        addChoice(menu, tr("All %1, as a grid").arg(inspection.view.channels()), false,
                  [this] { m_model.setArrangement(Arrangement::Grid); });
}

void ViewBar::fillSortMenu(QMenu& menu) const {
    for (std::size_t at = 0; at < kSortKeyNames.size(); ++at) {
        const auto key = static_cast<SortKey>(at);
        addChoice(menu, tr("By %1").arg(kSortKeyNames[at]), key == m_model.document()->view().sortKey,
                  [this, key] { m_model.sortBy(key); });
    }
    menu.addSeparator();
    menu.addAction(m_context.commands[Command::ReverseSort]);
}

void ViewBar::checkCommands(const Document& document) const {
    using enum Command;
    const ViewState& view = document.view();
    const Commands& commands = m_context.commands;
    const bool both = view.showsBoth(*document.inspection());
    const bool modeApplies = view.isDrawn() && !both && !view.preview.range;
    for (const auto& [command, mode] : kModeCommands)
        commands[command]->setChecked(modeApplies && mode == view.preview.mode);
    commands[BeforeAfter]->setChecked(both);
    commands[Grid]->setChecked(view.arrangement == Arrangement::Grid);
    commands[Table]->setChecked(view.arrangement == Arrangement::Table);
    commands[Summary]->setChecked(view.arrangement == Arrangement::Summary);
    m_one->setChecked(view.arrangement == Arrangement::One);
    commands[ReverseSort]->setChecked(view.descending);
    commands[MarkRange]->setChecked(view.preview.markOutOfRange);
    commands[ApplyExif]->setChecked(view.preview.applyExif);
    commands[ShowMasks]->setChecked(view.showMasks);
}

void ViewBar::setZoomText(const QString& text) {
    m_zoom->setText(text);
    m_row->setAvailable(m_zoom, !text.isEmpty());
}

void ViewBar::refresh() {
    const Document* document = m_model.document();
    if (document == nullptr) {
        for (QWidget* control :
             std::initializer_list<QWidget*>{m_exif, m_sort, m_channel, m_colourMap, m_zoom, m_arrangements})
            m_row->setAvailable(control, false);
        return;
    }
    checkCommands(*document);
    const Inspection& inspection = *document->inspection();
    const ViewState& view = document->view();
    const bool inGrid = view.arrangement == Arrangement::Grid;
    const bool drawn = view.isDrawn();
    const bool hasTiles = inspection.view.items() > 1 || showsPlanes(inspection) || inGrid;
    const bool isSmall = inspection.tensor.size() <= kMostValuesToRead && fitsInTable(inspection);
    const bool hasTable = isSmall || view.arrangement == Arrangement::Table;
    const bool inChannelGrid = inGrid && gridShowsChannels(inspection);
    m_modes->setAvailable(m_context.commands[Command::BeforeAfter], hasFixToShow(inspection, view.item));
    m_arrangements->setAvailable(m_context.commands[Command::Grid], hasTiles);
    m_arrangements->setAvailable(m_context.commands[Command::Table], hasTable);
    m_arrangements->setAvailable(m_context.commands[Command::Summary], hasSummaryTable(inspection));
    m_row->setAvailable(m_arrangements, hasTiles || hasTable || hasSummaryTable(inspection));
    m_row->setAvailable(m_exif, isAvailable(Needs::Exif, m_context.workspace));
    m_row->setAvailable(m_sort, inGrid);
    m_row->setAvailable(m_channel, drawn && inspection.view.channels() > 1 && !inChannelGrid);
    m_row->setAvailable(m_colourMap,
                        drawn && m_model.snapshot() && m_model.snapshot()->image().kind == Rendition::Kind::Mapped);
    m_sort->setText((view.descending ? tr("Sort: %1, descending") : tr("Sort: %1"))
                        .arg(kSortKeyNames[static_cast<std::size_t>(view.sortKey)]));
    m_channel->setText(channelTitle(inspection, view.preview.channel));
    m_colourMap->setText(qs(capitalized(std::string(nameOf(view.preview.colourMap)))));
}

} // namespace ti::ui
