#include "ui/widgets/images/legend.hpp"

#include "core/base/number_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/theme/metrics.hpp"

#include "ui/theme/theme.hpp"
#include "ui/widgets/text/label.hpp"

#include <QPainter>

namespace ti::ui {

Legend::Legend() {
    setAccessibleName(tr("Legend"));
    setFont(fontOf(TextStyle::Small));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();
}

void Legend::set(std::vector<LegendEntry> entries) {
    constexpr std::size_t kMostInTooltip = 40;
    m_entries = std::move(entries);
    QStringList lines;
    for (const LegendEntry& entry : std::span(m_entries).first(std::min(m_entries.size(), kMostInTooltip)))
        lines << qs(entry.title + ": " + percentText(entry.share));
    setAccessibleDescription(lines.join(", "));
    setToolTip(plainToolTip(lines.join('\n')));
    setVisible(!m_entries.empty());
    update();
}

QSize Legend::sizeHint() const {
    return {0, fontMetrics().height() + kUnit};
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kSwatch = kUnit * 5 / 4;
    QPainter painter(this);
    const auto moreText = [](Index count) { return tr("and %1 more").arg(count); };
    QRect room = rect().adjusted(kMargin, kUnit / 2, -kMargin, 0);
    for (Index at = 0; at < std::ssize(m_entries); ++at) {
        const QString title = qs(m_entries[at].title);
        const int width = kSwatch + kUnit / 2 + fontMetrics().horizontalAdvance(title);
        const Index left = std::ssize(m_entries) - at;
        if (width + (left > 1 ? kMargin + fontMetrics().horizontalAdvance(moreText(left)) : 0) > room.width()) {
            painter.setPen(colourOf(TextColour::Quiet));
            painter.drawText(room, Qt::AlignVCenter, moreText(left));
            return;
        }
        const QRect swatch(room.left(), room.center().y() - kSwatch / 2 + 1, kSwatch, kSwatch);
        painter.fillRect(swatch, QColor(m_entries[at].colour));
        painter.setPen(colourOf(TextColour::Quiet));
        painter.drawRect(swatch.adjusted(0, 0, -1, -1));
        painter.setPen(colourOf(TextColour::Text));
        painter.drawText(room.adjusted(kSwatch + kUnit / 2, 0, 0, 0), Qt::AlignVCenter, title);
        room.setLeft(room.left() + width + kMargin);
    }
}

} // namespace ti::ui
