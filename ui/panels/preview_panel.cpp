#include "core/base/text.hpp"

#include "ui/panels/preview_content.hpp"
#include "ui/panels/shared.hpp"

#include <QComboBox>
#include <QFileInfo>
#include <QSlider>
#include <QToolButton>

namespace ti::ui {
namespace {

constexpr std::array kPreviewModes{Command::Corrected, Command::AsStored, Command::Stretched};

class PreviewPanel : public QWidget {
public:
    explicit PreviewPanel(Context context) : m_workspace(context.workspace), m_commands(context.commands) {
        m_canvas->setObjectName("canvas");
        for (const ColourMap map : kColourMaps)
            m_colourMap->addItem(qs(nameOf(map)));
        m_readout->setWordWrap(false);
        m_exif = button(m_commands[Command::ApplyExif], tr("Apply EXIF"));
        m_fix = button(m_commands[Command::BeforeAfter], tr("Before / after"));
        m_sheetButton = button(m_commands[Command::ContactSheet], tr("Sheet"));
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(4);
        layout->addLayout(row({button(m_commands[Command::Corrected]), button(m_commands[Command::AsStored]),
                               button(m_commands[Command::Stretched]), m_fix, m_exif, nullptr, m_sheetButton}));
        layout->addLayout(row({m_reading, nullptr, m_channel, m_colourMap}));
        layout->addWidget(m_canvas, 1);
        layout->addLayout(m_sliders);
        QHBoxLayout* captionRow = row({m_caption, m_colourBar});
        captionRow->setStretch(0, 1);
        layout->addLayout(captionRow);
        layout->addWidget(m_readout);
        connectCommands();
        connectCanvas();
        follow(m_workspace, this, true, [this] { refresh(); });
    }

private:
    [[nodiscard]] Document* document() const {
        Document* shown = shownOn(m_workspace, Workspace::Page::Tensor);
        return shown != nullptr && shown->hasPicture() ? shown : nullptr;
    }

    void change(const std::function<void(ViewState&)>& edit) const {
        if (document() != nullptr)
            document()->changeView(edit);
    }

    void connectCommands() {
        for (std::size_t mode = 0; mode < kPreviewModes.size(); ++mode)
            m_commands.on(kPreviewModes[mode], this, [this, mode] {
                change([&](ViewState& view) {
                    view.preview.mode = static_cast<PreviewMode>(mode);
                    view.beforeAndAfter = false;
                });
            });
        m_commands.on(Command::BeforeAfter, this, [this](bool on) {
            change([&](ViewState& view) { std::tie(view.beforeAndAfter, view.contactSheet) = std::pair(on, false); });
        });
        m_commands.on(Command::ContactSheet, this, [this](bool on) {
            m_canvas->setViewport({});
            change([&](ViewState& view) { view.contactSheet = on; });
        });
        m_commands.on(Command::MarkRange, this,
                      [this](bool on) { change([&](ViewState& view) { view.preview.markOutOfRange = on; }); });
        m_commands.on(Command::ApplyExif, this,
                      [this](bool on) { change([&](ViewState& view) { view.preview.applyExif = on; }); });
        m_commands.on(Command::ShowMasks, this,
                      [this](bool on) { change([&](ViewState& view) { view.showMasks = on; }); });
        m_commands.on(Command::NextChannel, this, [this] { advance(m_channel); });
        m_commands.on(Command::NextColourMap, this, [this] { advance(m_colourMap); });
        m_commands.on(Command::SavePng, this, [this] { savePng(); });
        connect(m_channel, &QComboBox::activated, this, [this](int index) {
            const qlonglong channel = m_channel->itemData(index).toLongLong();
            change([&](ViewState& view) {
                view.preview.channel = channel < 0 ? std::nullopt : std::optional<Index>(channel);
            });
        });
        connect(m_colourMap, &QComboBox::activated, this,
                [this](int index) { change([&](ViewState& view) { view.preview.colourMap = kColourMaps[index]; }); });
        connectZoom(m_commands, m_canvas);
    }

    void connectCanvas() {
        connect(m_canvas, &Canvas::frameFailed, this, [this](const QString& cause) { fail(cause); });
        connect(m_canvas, &Canvas::hovered, this, [this](QPointF place) { readOut(place); });
        connect(m_canvas, &Canvas::clicked, this, [this](Index x, Index y) {
            const auto hit = m_sheet ? m_sheet->hit(x, y) : std::nullopt;
            if (hit && (m_tiles == Tiles::Items || m_tiles == Tiles::Channels))
                m_canvas->setViewport({});
            change([&](ViewState& view) {
                if (hit && m_tiles == Tiles::Items)
                    view.item = hit->item;
                if (hit && m_tiles == Tiles::Channels)
                    view.preview.channel = hit->item;
                view.contactSheet = false;
                view.highlight = view.region = std::nullopt;
            });
        });
        connect(m_canvas, &Canvas::regionDragged, this, [this](Rect region) {
            change([&](ViewState& view) {
                view.highlight.reset();
                view.region =
                    m_tiles == Tiles::One && region.width * region.height > 1 ? std::optional(region) : std::nullopt;
            });
        });
    }

    void refresh() {
        Document* shown = document();
        m_reading->show(shown);
        if (shown != m_viewed) { // Each document keeps its own zoom.
            if (m_viewed)
                m_viewports[m_viewed] = m_canvas->viewport();
            m_viewed = shown;
            std::erase_if(m_viewports, [this](const auto& kept) {
                return std::ranges::count(m_workspace.documents(), kept.first) == 0;
            });
            m_canvas->setViewport(m_viewports[shown]);
        }
        if (shown == nullptr) {
            m_job.stop();
            m_sheet.reset();
            m_sources.clear();
            m_caption->clear();
            m_canvas->setScene({}, shownOn(m_workspace, Workspace::Page::Tensor) != nullptr
                                       ? tr("The tensor has no elements.")
                                       : tr("Reading..."));
            return;
        }
        refreshControls(*shown);
        const Tiles tiles = tilesOf(*shown);
        m_job.start(
            {},
            [content = shown->content(), view = shown->view(), tiles](const Control&) {
                return sheetOf(content, view, tiles);
            },
            [this, sources = shown->sources(), tiles](const std::shared_ptr<const Sheet>& sheet) {
                present(sheet, sources, tiles);
            });
    }

    void fail(const QString& cause) { m_caption->setText(tr("Not redrawn: %1.").arg(cause)); }

    void present(const std::shared_ptr<const Sheet>& sheet, const Sources& sources, Tiles tiles) {
        const Document* shown = document();
        if (shown == nullptr)
            return;
        m_sheet = sheet;
        m_sources = sources;
        m_tiles = tiles;
        Scene scene = sceneOf(sheet, sources);
        scene.marks = marksOf(*shown, *sheet, tiles);
        m_canvas->setScene(std::move(scene));
        const Layers layers = sheet->tile(tiles == Tiles::BeforeAndAfter ? 1 : 0);
        const bool mapped = layers.picture.kind == Rendition::Kind::Mapped;
        m_caption->setText(captionOf(*shown, layers, tiles));
        m_colourMap->setVisible(mapped);
        m_colourBar->setVisible(mapped && (tiles == Tiles::One || layers.picture.levelsArePixels));
        m_colourBar->set(layers.picture.colourMap, layers.picture.scale());
        const std::optional<Rect> highlight = shown->view().highlight;
        if (std::exchange(m_revealed, highlight) != highlight && highlight && tiles == Tiles::One)
            m_canvas->reveal(*highlight);
        readOut({-1, -1});
    }

    void refreshControls(const Document& shown) {
        // A drop-down of more than this is no way to choose; the sheet still shows them all.
        constexpr Index kMostListedChannels = 4096;
        const Inspection& it = *shown.inspection();
        const ViewState& view = shown.view();
        for (std::size_t mode = 0; mode < kPreviewModes.size(); ++mode)
            m_commands[kPreviewModes[mode]]->setChecked(mode == static_cast<std::size_t>(view.preview.mode) &&
                                                        tilesOf(shown) != Tiles::BeforeAndAfter);
        m_commands[Command::BeforeAfter]->setChecked(tilesOf(shown) == Tiles::BeforeAndAfter);
        m_commands[Command::ContactSheet]->setChecked(view.contactSheet);
        m_commands[Command::MarkRange]->setChecked(view.preview.markOutOfRange);
        m_commands[Command::ApplyExif]->setChecked(view.preview.applyExif);
        m_commands[Command::ShowMasks]->setChecked(view.showMasks);
        m_fix->setVisible(canShowFix(shown));
        m_exif->setVisible(it.tensor.picture && it.tensor.picture->exifOrientation > 1);
        m_sheetButton->setVisible(it.view.items() * it.view.channels() > 1);
        m_colourMap->setCurrentIndex(static_cast<int>(view.preview.colourMap));
        m_channel->clear();
        if (!showsPlanes(it))
            m_channel->addItem(tr("All channels"), -1);
        for (Index c = 0; c < std::min(it.view.channels(), kMostListedChannels); ++c)
            m_channel->addItem(tr("Channel %1").arg(c), static_cast<qlonglong>(c));
        m_channel->setCurrentIndex(
            std::max(m_channel->findData(static_cast<qlonglong>(view.preview.channel.value_or(-1))), 0));
        m_channel->setVisible(it.view.channels() > 1);
        refreshSliders(it.view, view.item);
    }

    /// One for each leading axis.
    void refreshSliders(const ImageView& view, Index item) {
        Shape sizes;
        for (const Axis& axis : view.leading)
            sizes.push_back(axis.size);
        if (std::exchange(m_sliderSizes, sizes) != sizes) {
            clear(m_sliders);
            m_axes.clear();
            for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
                auto* slider = new QSlider(Qt::Horizontal);
                slider->setMaximum(static_cast<int>(std::min<Index>(sizes[axis] - 1, std::numeric_limits<int>::max())));
                slider->setFocusPolicy(Qt::TabFocus);
                m_axes.emplace_back(slider, tag({}));
                auto* line = new QWidget;
                line->setLayout(row({slider, m_axes.back().second}));
                m_sliders->addWidget(line);
                line->setVisible(sizes[axis] > 1);
                connect(slider, &QSlider::valueChanged, this, [this] {
                    Index chosen = 0;
                    for (std::size_t at = 0; at < m_axes.size(); ++at)
                        chosen = chosen * m_sliderSizes[at] + m_axes[at].first->value();
                    change([&](ViewState& state) {
                        std::tie(state.item, state.highlight) = std::pair(chosen, std::nullopt);
                    });
                });
            }
        }
        const Shape index = unravel(item, sizes);
        for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
            const QSignalBlocker quiet(m_axes[axis].first);
            m_axes[axis].first->setValue(static_cast<int>(index[axis]));
            m_axes[axis].second->setText(tr("%1 %2 of 0..%3")
                                             .arg(sizes.size() == 1 ? tr("item") : tr("axis %1:").arg(axis))
                                             .arg(index[axis])
                                             .arg(sizes[axis] - 1));
        }
    }

    void readOut(QPointF place) {
        const Document* shown = document();
        const auto along = [](double share, Index size) {
            return static_cast<Index>(std::floor(share * static_cast<double>(size)));
        };
        const auto hit = m_sheet && shown != nullptr ? m_sheet->hit(along(place.x(), m_sheet->bounds().width),
                                                                    along(place.y(), m_sheet->bounds().height))
                                                     : std::nullopt;
        const std::optional<Layers> layers = hit ? std::optional(m_sheet->tile(hit->item)) : std::nullopt;
        m_readout->setForegroundRole(layers ? QPalette::WindowText : QPalette::PlaceholderText);
        if (!hit || !layers || !layers->picture.view.bounds().contains(hit->column, hit->row)) {
            m_readout->setText(tr("Wheel zooms, drag pans, Shift+drag picks a region."));
            return;
        }
        const Rendition& picture = layers->picture;
        const Inspection& it = *shown->inspection();
        const Orientation turn = picture.orientation;
        Position at{m_tiles == Tiles::Items ? hit->item : shown->view().item, picture.channels[0],
                    turn.mirrorRows ? picture.view.height() - 1 - hit->row : hit->row,
                    turn.mirrorColumns ? picture.view.width() - 1 - hit->column : hit->column};
        if (turn.transposed)
            std::swap(at.row, at.column);
        QStringList index;
        for (const Index position : indexOf(at, it.tensor.shape, it.axes()))
            index << QString::number(position);
        if (const int axis = it.axes().channel(); axis >= 0 && picture.channels.size() > 1)
            index[axis] = ":";
        m_readout->setText(textFrom(m_sources, [&] {
            const QString pixels = pixelsAt(picture, hit->column, hit->row);
            return tr("[%1]%2 = %3%4")
                .arg(index.join(", "), picture.restoration.repair ? tr(" once fixed") : "",
                     valuesAt(picture, hit->column, hit->row), pixels.isEmpty() ? "" : tr("   8-bit: %1").arg(pixels));
        }));
    }

    void savePng() {
        if (!m_sheet || document() == nullptr)
            return;
        const auto writer = [sheet = m_sheet, sources = m_sources](const Inspector& inspector, const Path& path) {
            inspector.save(path, sources, [&] { return sheet->png(inspector.control()); });
        };
        askForPaths(this, tr("Save picture"), "PNG (*.png)",
                    QFileInfo(document()->origin().name).completeBaseName() + "-preview.png",
                    [this, writer](const QStringList& paths) { m_workspace.write(paths[0], writer); });
    }

    Workspace& m_workspace;
    const Commands& m_commands;
    Canvas* m_canvas = new Canvas;
    ReadingBar* m_reading = new ReadingBar;
    QComboBox* m_channel = choice({}, tr("Channel (C)"), "channel");
    QComboBox* m_colourMap = choice({}, tr("Colour map (M)"), "colourMap");
    ColourBar* m_colourBar = new ColourBar;
    QLabel* m_caption = label({}, Type::Body, "caption");
    QLabel* m_readout = label({}, Type::Code, "readout");
    QWidget* m_exif = nullptr;
    QWidget* m_fix = nullptr;
    QWidget* m_sheetButton = nullptr;
    QVBoxLayout* m_sliders = new QVBoxLayout;
    std::vector<std::pair<QSlider*, QLabel*>> m_axes;
    Shape m_sliderSizes;
    std::shared_ptr<const Sheet> m_sheet;
    Sources m_sources; ///< What the sheet reads.
    Tiles m_tiles = Tiles::One;
    std::optional<Rect> m_revealed;
    QPointer<Document> m_viewed;
    std::map<const Document*, Viewport> m_viewports;
    Job m_job{Job::Lane::Frames, [this](const QString& cause) { fail(cause); }};
};

} // namespace

QWidget* makePreviewPanel(Context context) {
    return new PreviewPanel(context);
}

} // namespace ti::ui
