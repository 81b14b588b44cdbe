#include "ui/widgets/controls/item_sliders.hpp"

#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {
namespace {

QStringList namesOfItemAxes(const Axes& axes, Index count) {
    QStringList names;
    for (int axis = 0; axis < axes.rank(); ++axis) {
        const AxisRole role = axes.roles()[axis];
        if (role == AxisRole::Time || role == AxisRole::Depth)
            names << (role == AxisRole::Time ? QObject::tr("frame") : QObject::tr("slice"));
        else if (axes.countsItems(axis))
            names << (count == 1 || role == AxisRole::Batch ? QObject::tr("item") : QObject::tr("axis %1:").arg(axis));
    }
    return names.isEmpty() ? QStringList{QObject::tr("item")} : names;
}

} // namespace

ItemSliders::ItemSliders() {
    setLayout(row({}, kMargin));
    layout()->setContentsMargins(kMargin, kUnit / 2, kMargin, 0);
}

void ItemSliders::set(const ImageView& view, const Axes& axes, Index item) {
    Shape sizes;
    for (const Axis& axis : view.leading)
        sizes.push_back(axis.size);
    const QStringList names = namesOfItemAxes(axes, std::ssize(sizes));
    if (m_sizes != sizes || m_names != names) {
        m_sizes = sizes;
        m_names = names;
        rebuild();
    }
    const Shape index = unravel(item, sizes);
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
        const auto [slider, label] = m_axes[axis];
        const QSignalBlocker quiet(slider);
        slider->setValue(static_cast<int>(index[axis]));
        label->setPlainText(tr("%1 %2 of 0..%3").arg(slider->accessibleName()).arg(index[axis]).arg(sizes[axis] - 1));
    }
}

void ItemSliders::rebuild() {
    clear(layout());
    m_axes.clear();
    for (std::size_t axis = 0; axis < m_sizes.size(); ++axis) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setMaximum(static_cast<int>(std::min<Index>(m_sizes[axis] - 1, std::numeric_limits<int>::max())));
        slider->setFocusPolicy(Qt::TabFocus);
        keepArrowKeys(slider);
        slider->setAccessibleName(m_names[static_cast<qsizetype>(axis)]);
        m_axes.emplace_back(slider, new Label({}, TextStyle::Small, TextColour::Quiet, Label::Fit::Line));
        QWidget* line = widgetWith(row({slider, m_axes.back().second}));
        layout()->addWidget(line);
        line->setVisible(m_sizes[axis] > 1);
        connect(slider, &QSlider::valueChanged, this, [this] {
            Index item = 0;
            for (std::size_t at = 0; at < m_axes.size(); ++at)
                item = item * m_sizes[at] + m_axes[at].first->value();
            emit moved(item);
        });
    }
}

} // namespace ti::ui
