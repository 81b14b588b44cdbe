#include "ui/widgets/images/colour_bar.hpp"

#include "core/base/number_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/theme/theme.hpp"

#include <QPainter>

namespace ti::ui {

ColourBar::ColourBar() {
    setFont(fontOf(TextStyle::Mono));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void ColourBar::set(ColourMap map, std::pair<double, double> ends) {
    m_map = map;
    m_low = qs(numberText(ends.first, 3)) + " ";
    m_high = " " + qs(numberText(ends.second, 3));
    setAccessibleName(tr("Colours from %1 to %2").arg(m_low, m_high));
    updateGeometry();
    update();
}

QSize ColourBar::sizeHint() const {
    constexpr int kBarWidth = 9 * kUnit;
    return {kBarWidth + fontMetrics().horizontalAdvance(m_low + m_high), fontMetrics().height()};
}

void ColourBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect bar =
        rect().adjusted(fontMetrics().horizontalAdvance(m_low), 3, -fontMetrics().horizontalAdvance(m_high), -3);
    const ColourTable& table = tableOf(m_map);
    painter.drawImage(bar, QImage(reinterpret_cast<const uchar*>(table.data()), static_cast<int>(table.size()), 1,
                                  QImage::Format_RGB32));
    painter.setPen(colourOf(TextColour::Quiet));
    painter.drawText(rect(), Qt::AlignLeft, m_low);
    painter.drawText(rect(), Qt::AlignRight, m_high);
    painter.drawRect(bar.adjusted(0, 0, -1, -1));
}

} // namespace ti::ui
