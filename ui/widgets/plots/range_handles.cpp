#include "ui/widgets/plots/range_handles.hpp"

#include "ui/theme/shapes.hpp"
#include "ui/widgets/controls/input.hpp"

#include <QMouseEvent>

namespace ti::ui {

RangeHandles::RangeHandles(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    keepArrowKeys(this);
    setAccessibleName(tr("Display range"));
    setAccessibleDescription(tr("Left and Right move a handle, and Space picks the other."));
}

void RangeHandles::setExtent(DisplayRange extent) {
    m_extent = extent;
    update();
}

void RangeHandles::setRange(std::optional<DisplayRange> range) {
    if (m_dragging) // During a drag, the range that comes back from the image is already outdated.
        return;
    m_range = range;
    setFocusPolicy(range ? Qt::TabFocus : Qt::NoFocus);
    update();
}

double RangeHandles::pixelOf(double value) const {
    return kInset +
           std::clamp((value - m_extent.low) / (m_extent.high - m_extent.low), 0.0, 1.0) * (width() - 2 * kInset);
}

double RangeHandles::valueAt(double pixel) const {
    return m_extent.low + (pixel - kInset) / (width() - 2 * kInset) * (m_extent.high - m_extent.low);
}

RangeHandles::End RangeHandles::endNear(double pixel) const {
    if (!m_range)
        return nullptr;
    const double low = pixelOf(m_range->low);
    const double high = pixelOf(m_range->high);
    // Where both stand at the left edge, only the upper one can move.
    const bool upper = high == low ? high < width() / 2.0 : pixel > (low + high) / 2;
    if (std::abs(pixel - (upper ? high : low)) > kUnit)
        return nullptr;
    return upper ? &DisplayRange::high : &DisplayRange::low;
}

void RangeHandles::moveActiveTo(double pixel) {
    DisplayRange& range = m_range.value();
    // An end that lies outside the plot starts from the edge, where its handle is drawn.
    range = {std::max(range.low, m_extent.low), std::min(range.high, m_extent.high)};
    const double onePixel = valueAt(1) - valueAt(0);
    const double value = valueAt(pixel);
    range.*m_active =
        m_active == &DisplayRange::low ? std::min(value, range.high - onePixel) : std::max(value, range.low + onePixel);
    update();
    emit moved(range);
}

void RangeHandles::paintEvent(QPaintEvent* /*event*/) {
    if (!m_range)
        return;
    QPainter painter(this);
    for (const End end : {&DisplayRange::low, &DisplayRange::high}) {
        const double x = std::round(pixelOf((*m_range).*end));
        const bool active = end == m_active && (m_dragging || hasFocus());
        const QColor colour = colourOf(active ? TextColour::Link : TextColour::Text);
        painter.fillRect(QRectF(x - 1, 0, active ? 3 : 1.5, height()), colour);
        paintBox(painter, QRectF(x - kUnit / 2.0, 0, kUnit, 1.5 * kUnit), colour);
    }
}

void RangeHandles::mousePressEvent(QMouseEvent* event) {
    const End end = endNear(event->position().x());
    m_dragging = end != nullptr;
    m_active = m_dragging ? end : m_active;
    event->setAccepted(m_dragging);
}

void RangeHandles::mouseMoveEvent(QMouseEvent* event) {
    setCursor(m_dragging || endNear(event->position().x()) != nullptr ? Qt::SplitHCursor : Qt::ArrowCursor);
    event->setAccepted(m_dragging);
    if (m_dragging)
        moveActiveTo(event->position().x());
}

void RangeHandles::mouseReleaseEvent(QMouseEvent* event) {
    event->setAccepted(std::exchange(m_dragging, false));
    update();
}

void RangeHandles::keyPressEvent(QKeyEvent* event) {
    if (m_range && (event->key() == Qt::Key_Right || event->key() == Qt::Key_Left))
        moveActiveTo(pixelOf((*m_range).*m_active) + (event->key() == Qt::Key_Right ? kUnit : -kUnit));
    else if (event->key() == Qt::Key_Space)
        m_active = m_active == &DisplayRange::low ? &DisplayRange::high : &DisplayRange::low;
    else
        QWidget::keyPressEvent(event);
    update();
}

} // namespace ti::ui
