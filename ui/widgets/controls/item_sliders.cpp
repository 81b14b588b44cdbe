#include "ui/widgets/controls/item_sliders.hpp"

#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

ItemSliders::ItemSliders() {
    setLayout(row({}, kMargin));
    layout()->setContentsMargins(kMargin, kUnit / 2, kMargin, 0);
}

void ItemSliders::set(const ImageView& view, Index item) {
    Shape sizes;
    for (const Axis& axis : view.leading)
        sizes.push_back(axis.size);
    if (std::exchange(m_sizes, sizes) != sizes)
        rebuild();
    const Shape index = unravel(item, sizes);
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
        const auto [slider, label] = m_axes[axis];
        const QSignalBlocker quiet(slider);
        slider->setValue(static_cast<int>(index[axis]));
        label->setWords(tr("%1 %2 of 0..%3").arg(slider->accessibleName()).arg(index[axis]).arg(sizes[axis] - 1));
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
        slider->setAccessibleName(m_sizes.size() == 1 ? tr("item") : tr("axis %1:").arg(axis));
        m_axes.emplace_back(slider, new Label({}, Type::Small, Ink::Quiet, Label::Fit::Line));
        QWidget* line = holding(row({slider, m_axes.back().second}));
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
