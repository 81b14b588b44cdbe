#include "ui/widgets/text/outcome_delegate.hpp"

#include "ui/theme/shapes.hpp"

namespace ti::ui {
namespace {

constexpr int kSubtitleHeight = 2 * kUnit;

QString fittingOf(const QStringList& texts, const QFontMetrics& metrics, int width) {
    for (const QString& text : texts)
        if (metrics.horizontalAdvance(text) <= width)
            return text;
    return metrics.elidedText(texts.last(), Qt::ElideRight, width);
}

} // namespace

void OutcomeDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    painter->save();
    const QRect box = option.rect.adjusted(0, 1, 0, -1);
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver))
        paintBox(*painter, box,
                 colourOf(option.state.testFlag(QStyle::State_Selected) ? Background::Raised : Background::Canvas));
    if (option.state.testFlag(QStyle::State_HasFocus))
        paintFocus(*painter, box);
    QRect line(option.rect.left() + kUnit / 2, option.rect.top(), option.rect.width() - kUnit, kControlHeight);
    const QVariant toneData = index.data(kToneRole);
    const auto tone = static_cast<Tone>(toneData.toInt());
    if (toneData.isValid()) {
        paintMark(*painter, tone, QRectF(line.topLeft(), QSizeF(kMarkSide, line.height())));
        line.setLeft(line.left() + kMarkSide + kUnit / 2);
    }
    if (const QStringList subtitles = index.data(kSubtitlesRole).toStringList(); !subtitles.isEmpty()) {
        painter->setFont(fontOf(TextStyle::Mono));
        painter->setPen(colourOf(TextColour::Quiet));
        painter->drawText(QRect(line.left(), line.bottom() - kUnit / 2, line.width(), kSubtitleHeight),
                          Qt::AlignVCenter, fittingOf(subtitles, painter->fontMetrics(), line.width()));
    }
    if (QString rightText = index.data(kRightTextRole).toString(); !rightText.isEmpty()) {
        painter->setFont(fontOf(TextStyle::Small));
        painter->setPen(colourOf(tone >= Tone::Suspect ? textColourOf(tone) : TextColour::Quiet));
        rightText = painter->fontMetrics().elidedText(rightText, Qt::ElideRight, line.width() * 3 / 5);
        painter->drawText(line, Qt::AlignRight | Qt::AlignVCenter, rightText);
        line.setRight(line.right() - painter->fontMetrics().horizontalAdvance(rightText) - kUnit);
    }
    painter->setFont(fontOf(TextStyle::Body));
    painter->setPen(colourOf(TextColour::Text));
    painter->drawText(line, Qt::AlignVCenter,
                      painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, line.width()));
    painter->restore();
}

QSize OutcomeDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
    return {0, kControlHeight + (index.data(kSubtitlesRole).toStringList().isEmpty() ? 0 : kSubtitleHeight)};
}

void useOutcomeDelegate(QTreeView& tree) {
    tree.setItemDelegate(new OutcomeDelegate(&tree));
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
