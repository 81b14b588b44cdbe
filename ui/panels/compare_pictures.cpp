#include "core/base/text.hpp"
#include "ui/panels/shared.hpp"

#include <QSlider>
#include <QToolButton>

namespace ti::ui {
namespace {

enum class Mode : std::uint8_t { SideBySide, Wipe, Flicker, Difference };

constexpr std::array kCompareModes{Command::SideBySide, Command::Wipe, Command::Flicker, Command::Difference};
constexpr int kWipeSteps = 1000;

std::shared_ptr<const Sheet> sheetOf(const Rendition& rendition) {
    return std::make_shared<const Sheet>(1, [rendition](Index) { return Layers{rendition, {}}; });
}

/// A left of the split, stretched to B's size, and B right of it.
Scene wiped(const Scene& a, const Scene& b, double share) {
    const auto split = static_cast<Index>(std::round(share * static_cast<double>(b.bounds.width)));
    Scene scene{b.bounds,
                [a, b, split](std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride) {
                    const Index left = std::ranges::lower_bound(columns, split) - columns.begin();
                    a.draw(rescaled(columns.first(left), b.bounds.width, a.bounds.width),
                           rescaled(rows, b.bounds.height, a.bounds.height), out, stride);
                    b.draw(columns.subspan(left), rows, out + left, stride);
                }};
    scene.marks = {{{split, 0, 0, b.bounds.height}, Qt::white, {}},
                   {{0, 0, split, 1}, {}, "A"},
                   {{split, 0, b.bounds.width - split, 1}, {}, "B"}};
    return scene;
}

class ComparePictures : public QWidget {
public:
    explicit ComparePictures(Context context) : m_workspace(context.workspace), m_commands(context.commands) {
        auto* sides = new QGridLayout;
        for (int side = 0; side < 2; ++side) {
            m_canvases[side]->setObjectName(side == 0 ? "canvasA" : "canvasB");
            m_titles[side]->setWordWrap(false);
            m_readings[side]->findChild<QAbstractButton*>()->setText(tr("Memory order")); // Two bars share the width.
            sides->addWidget(m_titles[side], 0, side);
            sides->addLayout(row({m_readings[side], nullptr}), 1, side);
            sides->setColumnStretch(side, 1);
            link(m_canvases[side], m_canvases[1 - side]);
        }
        m_wipe->setObjectName("wipe");
        m_wipe->setRange(0, kWipeSteps);
        m_wipe->setValue(kWipeSteps / 2);
        m_readout->setWordWrap(false);
        m_item->setFocusPolicy(Qt::TabFocus);
        QHBoxLayout* tools = row({nullptr, button(m_commands[Command::SwapSides], tr("Swap")),
                                  button(m_commands[Command::EndComparison], tr("End"))});
        for (int mode = 0; mode < std::ssize(kCompareModes); ++mode) {
            tools->insertWidget(mode, button(m_commands[kCompareModes[mode]]));
            m_commands.on(kCompareModes[mode], this, [this, mode] {
                m_mode = static_cast<Mode>(mode);
                draw();
            });
        }
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(4);
        layout->addLayout(tools);
        layout->addLayout(sides);
        layout->addLayout(row({m_canvases[0], m_canvases[1]}), 1);
        layout->addWidget(m_wipe);
        layout->addLayout(row({m_item, m_itemLabel}));
        QHBoxLayout* captionRow = row({m_caption, m_colourBar});
        captionRow->setStretch(0, 1);
        layout->addLayout(captionRow);
        layout->addWidget(m_readout);

        constexpr std::chrono::milliseconds kFlickerPeriod(450); // Slow enough to be safe to look at.
        m_flicker.setInterval(kFlickerPeriod);
        connect(&m_flicker, &QTimer::timeout, this, [this] {
            m_showingA = !m_showingA;
            draw();
        });
        connect(m_wipe, &QSlider::valueChanged, this, [this] { draw(); });
        connect(m_item, &QSlider::valueChanged, this, [this](int item) {
            if (m_pairing)
                m_pairing->b().changeView([&](ViewState& view) { view.item = item; });
        });
        connectZoom(m_commands, m_canvases[1]);
        follow(m_workspace, this, false, [this] { rebind(); });
    }

private:
    void link(Canvas* canvas, Canvas* other) {
        connect(canvas, &Canvas::frameFailed, this,
                [this](const QString& cause) { m_caption->setText(tr("Not redrawn: %1.").arg(cause)); });
        connect(canvas, &Canvas::viewportChanged, other, [=] { other->setViewport(canvas->viewport()); });
        connect(canvas, &Canvas::hovered, this, [this, other](QPointF place) {
            other->setGhost(QRectF(0, 0, 1, 1).contains(place) ? std::optional(place) : std::nullopt);
            readOut(place);
        });
    }

    void rebind() {
        Pairing* pairing = m_workspace.page() == Workspace::Page::Compare ? m_workspace.pairing() : nullptr;
        if (pairing != m_pairing && m_pairing)
            m_pairing->disconnect(this);
        if (std::exchange(m_pairing, pairing) != pairing && pairing != nullptr)
            connect(pairing, &Pairing::viewChanged, this, [this] { draw(); });
        draw();
    }

    void drawHeads() {
        for (int side = 0; side < 2; ++side) {
            Document* document = !m_pairing ? nullptr : side == 0 ? &m_pairing->a() : &m_pairing->b();
            m_readings[side]->show(document);
            if (document != nullptr)
                m_titles[side]->setText(
                    (side == 0 ? tr("A, reference: %1%2") : tr("B, suspect: %1%2"))
                        .arg(document->origin().name, document->staleness().isEmpty() ? "" : tr(" (stale)")));
        }
        const Index items = m_pairing && m_pairing->b().hasPicture() ? m_pairing->b().inspection()->view.items() : 1;
        const QSignalBlocker quiet(m_item);
        m_item->setMaximum(static_cast<int>(items - 1));
        m_item->setValue(items > 1 ? static_cast<int>(m_pairing->b().view().item) : 0);
        m_itemLabel->setText(tr("item %1 of 0..%2").arg(m_item->value()).arg(items - 1));
        m_item->setVisible(items > 1);
        m_itemLabel->setVisible(items > 1);
    }

    void draw() {
        for (std::size_t mode = 0; mode < kCompareModes.size(); ++mode)
            m_commands[kCompareModes[mode]]->setChecked(mode == static_cast<std::size_t>(m_mode));
        drawHeads();
        m_view = m_pairing ? m_pairing->view() : nullptr;
        m_canvases[0]->setVisible(m_mode == Mode::SideBySide);
        m_wipe->setVisible(m_mode == Mode::Wipe);
        m_colourBar->setVisible(m_mode == Mode::Difference && m_view && m_view->difference);
        if (m_mode != Mode::Flicker || !m_view)
            m_flicker.stop();
        else if (!m_flicker.isActive())
            m_flicker.start();
        if (!m_view) {
            for (Canvas* canvas : m_canvases)
                canvas->setScene({}, m_pairing && (m_pairing->result() || !m_pairing->problem().isEmpty())
                                         ? ""
                                         : tr("Comparing..."));
            m_caption->clear();
            return;
        }
        const Sources& sources = m_pairing->compared().sources;
        const Scene a = sceneOf(sheetOf(m_view->a), sources);
        const Scene b = sceneOf(sheetOf(m_view->b), sources);
        m_canvases[0]->setScene(a);
        if (m_mode == Mode::Difference) {
            const auto& difference = m_view->difference;
            m_canvases[1]->setScene(difference ? std::optional(sceneOf(sheetOf(*difference), sources)) : std::nullopt,
                                    tr("The sizes differ. Undo the causes on the right to line the pictures up."));
            if (difference)
                m_colourBar->set(difference->colourMap, difference->scale());
        } else {
            m_canvases[1]->setScene(m_mode == Mode::SideBySide
                                        ? b
                                        : wiped(a, b,
                                                m_mode == Mode::Wipe ? 1.0 * m_wipe->value() / kWipeSteps
                                                : m_showingA         ? 1
                                                                     : 0));
        }
        const auto undone = std::ranges::count_if(
            m_pairing->result()->causes, [&](const Cause& cause) { return m_pairing->undone().contains(cause.id); });
        m_caption->setText(
            (m_mode == Mode::Difference ? tr("B - A, in the channel where it is largest. ")
                                        : tr("Each as its model sees it. ")) +
            (undone > 0 ? qs(counted(undone, "cause")) + tr(" undone; ") : tr("Nothing undone; ")) +
            (m_view->errors ? tr("the largest difference here is %1.").arg(qs(numberText(m_view->errors->largest(), 3)))
                            : tr("the sizes differ.")));
        readOut({-1, -1});
    }

    void readOut(QPointF place) {
        if (!m_view || !m_pairing || place.x() < 0 || place.y() < 0 || place.x() >= 1 || place.y() >= 1) {
            m_readout->setText(tr("Zoom, pan and cursor are linked."));
            return;
        }
        m_readout->setText(textFrom(m_pairing->compared().sources, [&] { return valuesUnder(place); }));
    }

    [[nodiscard]] QString valuesUnder(QPointF place) const {
        const auto cell = [&](const ImageView& view) {
            return std::pair(static_cast<Index>(place.x() * static_cast<double>(view.width())),
                             static_cast<Index>(place.y() * static_cast<double>(view.height())));
        };
        const auto [ax, ay] = cell(m_view->a.view);
        const auto [x, y] = cell(m_view->b.view);
        QStringList differences;
        for (Index c = 0; m_view->difference && c < std::min(m_view->b.view.channels(), kMostColourChannels); ++c)
            differences << qs(numberText(m_view->b.view.at(c, y, x) - m_view->a.view.at(c, y, x), 2));
        return QString("y %1 x %2  A %3  B %4%5")
            .arg(y)
            .arg(x)
            .arg(valuesAt(m_view->a, ax, ay, " "), valuesAt(m_view->b, x, y, " "),
                 differences.isEmpty() ? "" : "  B-A " + differences.join(' '));
    }

    Workspace& m_workspace;
    const Commands& m_commands;
    QPointer<Pairing> m_pairing;
    std::shared_ptr<const PairView> m_view;
    Mode m_mode = Mode::SideBySide;
    bool m_showingA = false;
    QTimer m_flicker;
    std::array<Canvas*, 2> m_canvases{new Canvas, new Canvas};
    std::array<QLabel*, 2> m_titles{label({}, Type::Strong), label({}, Type::Strong)};
    std::array<ReadingBar*, 2> m_readings{new ReadingBar, new ReadingBar};
    QSlider* m_wipe = new QSlider(Qt::Horizontal);
    QSlider* m_item = new QSlider(Qt::Horizontal);
    QLabel* m_itemLabel = tag({});
    QLabel* m_caption = label({}, Type::Body, "pairCaption");
    QLabel* m_readout = label({}, Type::Code, "pairReadout");
    ColourBar* m_colourBar = new ColourBar;
};

} // namespace

QWidget* makeComparePictures(Context context) {
    return new ComparePictures(context);
}

} // namespace ti::ui
