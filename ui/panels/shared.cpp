#include "ui/panels/shared.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QScrollArea>
#include <QToolButton>

namespace ti::ui {

void follow(const Workspace& workspace, QObject* receiver, bool withView, const std::function<void()>& refresh) {
    QObject::connect(&workspace, &Workspace::focusChanged, receiver, refresh);
    QObject::connect(&workspace, &Workspace::contentChanged, receiver, refresh);
    if (withView)
        QObject::connect(&workspace, &Workspace::viewChanged, receiver, refresh);
    refresh();
}

Document* shownOn(const Workspace& workspace, Workspace::Page page) {
    Document* document = workspace.current();
    return workspace.page() == page && document != nullptr && document->inspection() != nullptr ? document : nullptr;
}

Scene sceneOf(const std::shared_ptr<const Sheet>& sheet, const Sources& sources) {
    const auto draw = [sheet, sources](std::span<const Index> columns, std::span<const Index> rows, Colour* out,
                                       Index stride) {
        Inspector::guard(sources, [&] { sheet->draw(columns, rows, out, stride); });
    };
    const auto numbers = [sheet, sources](Index x, Index y) {
        const auto hit = sheet->hit(x, y);
        const std::optional<Rendition> picture = hit ? std::optional(sheet->tile(hit->item).picture) : std::nullopt;
        if (!picture || picture->view.bounds() != sheet->rectOf(0))
            return QString();
        return textFrom(sources, [&] { return valuesAt(*picture, hit->column, hit->row, "\n"); });
    };
    const Rendition first = sheet->tile(0).picture;
    return {.bounds = sheet->bounds(),
            .draw = draw,
            .numbers = numbers,
            .translucent = first.alphaChannel || first.kind == Rendition::Kind::Palette};
}

QString textFrom(const Sources& sources, const std::function<QString()>& make) {
    try {
        return Inspector::read(sources, make);
    } catch (const InputError&) {
        return {}; // The document says that it is stale.
    }
}

QImage thumbnailOf(const Rendition& rendition, int side) {
    const ImageView& view = rendition.view;
    const Index longest = std::max(view.width(), view.height());
    const auto samples = [&](Index size) {
        std::vector<Index> positions(std::max<Index>(size * side / longest, side / 12));
        for (Index at = 0; at < std::ssize(positions); ++at)
            positions[at] = spread(at, std::ssize(positions), size);
        return positions;
    };
    const std::vector<Index> columns = samples(view.width());
    const std::vector<Index> rows = samples(view.height());
    QImage image(side, side, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    rendition.draw(
        columns, rows,
        reinterpret_cast<Colour*>(image.bits()) + (side - rows.size()) / 2 * side + (side - columns.size()) / 2, side);
    return image;
}

QString valuesAt(const Rendition& rendition, Index x, Index y, const QString& separator) {
    const bool all =
        rendition.kind != Rendition::Kind::Labels && (rendition.channels.size() > 1 || rendition.alphaChannel);
    QStringList values;
    for (Index c = 0; c < (all ? rendition.view.channels() : 1); ++c)
        values << qs(numberText(rendition.view.at(all ? c : rendition.channels[0], y, x), 4));
    return values.join(separator);
}

QString pixelsAt(const Rendition& rendition, Index x, Index y) {
    QStringList levels;
    for (const Index c : rendition.levelsArePixels ? rendition.channels : std::vector<Index>{})
        levels << qs(numberText(std::round(rendition.restoration.level(c, rendition.view.at(c, y, x))) + 0.0));
    return levels.join(", ");
}

std::vector<HistogramSeries> seriesOf(const Inspection& inspection, const Distribution& distribution) {
    std::vector<HistogramSeries> series;
    for (Index c = 0; c < std::ssize(distribution.histograms); ++c)
        series.push_back({distribution.histograms.size() == 1 ? "count" : qs(channelName(inspection, c)),
                          QColor(channelColour(inspection, c)), distribution.histograms[c], distribution.moments[c]});
    return series;
}

void connectZoom(const Commands& commands, Canvas* canvas) {
    const auto on = [&](Command command, auto act) {
        commands.on(command, canvas, [canvas, act] {
            if (canvas->isVisible())
                act();
        });
    };
    on(Command::ZoomIn, [canvas] { canvas->zoomBy(2); });
    on(Command::ZoomOut, [canvas] { canvas->zoomBy(0.5); });
    on(Command::ZoomActual, [canvas] { canvas->zoomToActualSize(); });
    on(Command::ZoomFit, [canvas] {
        canvas->setViewport({});
        emit canvas->viewportChanged();
    });
}

ReadingBar::ReadingBar()
    : m_layout(choice({}, tr("Layout (L)"), "layout")), m_otherOrder(new QCheckBox(tr("Other memory order"))),
      m_order(choice({"", "RGB", "BGR"}, tr("Stored channel order (B)"), "order")) {
    m_otherOrder->setToolTip(tr("Same memory, other order: read planar data as interleaved, or the reverse (X)"));
    m_otherOrder->setFocusPolicy(Qt::TabFocus);
    setLayout(row({m_layout, m_order, m_otherOrder}));
    const auto change = [this](const std::function<void(Choices&)>& edit) {
        if (m_document)
            m_document->changeChoices(edit);
    };
    connect(m_layout, &QComboBox::activated, this, [this, change](int index) {
        change([&](Choices& choices) {
            choices.layout =
                index == 0 ? std::nullopt : std::optional(parseLayout(m_layout->currentText().toStdString()));
        });
    });
    connect(m_order, &QComboBox::activated, this, [change](int index) {
        change([&](Choices& choices) { choices.order = static_cast<ChannelOrder>(index); });
    });
    connect(m_otherOrder, &QCheckBox::clicked, this,
            [change](bool on) { change([&](Choices& choices) { choices.otherMemoryOrder = on; }); });
}

void ReadingBar::show(Document* document) {
    m_document = document;
    const Inspection* it = document != nullptr ? document->inspection() : nullptr;
    setEnabled(it != nullptr);
    if (it == nullptr)
        return;
    const bool chosen = it->choices.layout && document->request().options.choices.layout;
    m_layout->clear();
    m_layout->addItem(chosen ? tr("Infer") : qs(nameOf(it->layout())) + (it->meaning.axes.ambiguous ? "?" : ""));
    for (const Layout layout : layoutsOfRank(it->tensor.rank()))
        m_layout->addItem(qs(nameOf(layout)));
    m_layout->setItemText(0, chosen ? m_layout->itemText(0) : tr("%1 (auto)").arg(m_layout->itemText(0)));
    m_layout->setCurrentIndex(chosen ? m_layout->findText(qs(nameOf(it->layout()))) : 0);
    m_layout->setEnabled(m_layout->count() > 2);
    const ChannelOrder stated = it->choices.order;
    const QString doubt = it->meaning.order.basis == Basis::Inferred ? "?" : "";
    m_order->setItemText(0, stated != ChannelOrder::Unknown
                                ? tr("Infer")
                                : tr("%1%2 (auto)").arg(it->meaning.readsAsBgr() ? "BGR" : "RGB", doubt));
    m_order->setCurrentIndex(static_cast<int>(stated));
    m_order->setVisible(it->meaning.hasColours);
    m_otherOrder->setChecked(document->request().options.choices.otherMemoryOrder);
    m_otherOrder->setEnabled(it->view.channels() > 1);
}

ActionBox::ActionBox(Context context)
    : m_workspace(context.workspace), m_text(label({}, Type::Body, "action")), m_code(label({}, Type::Code, "code")),
      m_codeArea(new QScrollArea), m_dialect(choice({}, tr("The language of the code (K)"), "dialect")) {
    for (const Dialect dialect : kDialects)
        m_dialect->addItem(qs(titleOf(dialect)));
    m_code->setWordWrap(false);
    m_code->setMinimumWidth(0);
    m_code->setMargin(6);
    m_code->setAlignment(Qt::AlignTop);
    m_codeArea->setWidget(m_code);
    m_codeArea->setWidgetResizable(true);
    m_codeArea->setBackgroundRole(QPalette::Base);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    QLabel* heading = label(tr("Next"), Type::Strong);
    layout->addLayout(row({heading, nullptr, m_dialect, button(context.commands[Command::CopyFix], tr("Copy"))}));
    layout->addWidget(m_text);
    layout->addWidget(m_codeArea);
    connect(m_dialect, &QComboBox::activated, this, [this](int index) { m_workspace.setDialect(kDialects[index]); });
    context.commands.on(Command::CopyFix, this, [this] {
        if (!isVisible())
            return;
        QGuiApplication::clipboard()->setText(m_code->text());
        emit m_workspace.told(tr("The code is copied."));
    });
}

void ActionBox::show(const Action* action) {
    constexpr int kMostLines = 6; // More would push the findings off a small screen.
    setVisible(action != nullptr);
    if (action == nullptr)
        return;
    m_dialect->setCurrentIndex(static_cast<int>(m_workspace.dialect()));
    m_text->setText(qs(action->text));
    m_code->setText(qs(action->pipeline.code(m_workspace.dialect())));
    const int lines = std::min(static_cast<int>(m_code->text().count('\n')) + 1, kMostLines);
    m_codeArea->setFixedHeight(lines * m_code->fontMetrics().lineSpacing() + 32);
}

} // namespace ti::ui
