#include "ui/widgets/text/marked_items.hpp"

#include "ui/theme/shapes.hpp"

namespace ti::ui {
namespace {

constexpr int kFiguresHeight = 2 * kUnit;

QString fittingOf(const QStringList& texts, const QFontMetrics& metrics, int width) {
    for (const QString& text : texts)
        if (metrics.horizontalAdvance(text) <= width)
            return text;
    return metrics.elidedText(texts.last(), Qt::ElideRight, width);
}

} // namespace

void MarkedItems::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    painter->save();
    const QRect box = option.rect.adjusted(0, 1, 0, -1);
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver))
        paintBox(*painter, box,
                 colourOf(option.state.testFlag(QStyle::State_Selected) ? Ground::Raised : Ground::Canvas));
    if (option.state.testFlag(QStyle::State_HasFocus))
        paintFocus(*painter, box);
    QRect line(option.rect.left() + kUnit / 2, option.rect.top(), option.rect.width() - kUnit, kControlHeight);
    const QVariant toneData = index.data(kToneRole);
    const auto tone = static_cast<Tone>(toneData.toInt());
    if (toneData.isValid()) {
        paintMark(*painter, tone, QRectF(line.topLeft(), QSizeF(kMarkSide, line.height())));
        line.setLeft(line.left() + kMarkSide + kUnit / 2);
    }
    if (const QStringList figures = index.data(kFiguresRole).toStringList(); !figures.isEmpty()) {
        painter->setFont(fontOf(Type::Mono));
        painter->setPen(colourOf(Ink::Quiet));
        painter->drawText(QRect(line.left(), line.bottom() - kUnit / 2, line.width(), kFiguresHeight), Qt::AlignVCenter,
                          fittingOf(figures, painter->fontMetrics(), line.width()));
    }
    if (QString aside = index.data(kAsideRole).toString(); !aside.isEmpty()) {
        painter->setFont(fontOf(Type::Small));
        painter->setPen(colourOf(tone >= Tone::Suspect ? inkOf(tone) : Ink::Quiet));
        aside = painter->fontMetrics().elidedText(aside, Qt::ElideRight, line.width() * 3 / 5);
        painter->drawText(line, Qt::AlignRight | Qt::AlignVCenter, aside);
        line.setRight(line.right() - painter->fontMetrics().horizontalAdvance(aside) - kUnit);
    }
    painter->setFont(fontOf(Type::Body));
    painter->setPen(colourOf(Ink::Text));
    painter->drawText(line, Qt::AlignVCenter,
                      painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, line.width()));
    painter->restore();
}

QSize MarkedItems::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
    return {0, kControlHeight + (index.data(kFiguresRole).toStringList().isEmpty() ? 0 : kFiguresHeight)};
}

void dressAsList(QTreeView& tree) {
    tree.setItemDelegate(new MarkedItems(&tree));
    tree.setHeaderHidden(true);
    tree.setFrameShape(QFrame::NoFrame);
    tree.setFocusPolicy(Qt::TabFocus);
    tree.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    tree.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tree.viewport()->setAutoFillBackground(false);
    tree.viewport()->setAttribute(Qt::WA_Hover);
    QPalette colours;
    colours.setColor(QPalette::Highlight, Qt::transparent); // The delegate draws the selection itself.
    tree.setPalette(colours);
}

} // namespace ti::ui
