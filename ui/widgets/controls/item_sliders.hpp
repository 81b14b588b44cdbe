#pragma once

#include "core/tensor/axes.hpp"
#include "core/tensor/image_view.hpp"
#include "ui/widgets/text/label.hpp"

#include <QSlider>

namespace ti::ui {

/// One slider for each axis that counts items.
class ItemSliders : public QWidget {
    Q_OBJECT
public:
    ItemSliders();

    void set(const ImageView& view, const Axes& axes, Index item);

signals:
    void moved(ti::Index item);

private:
    void rebuild();

    Shape m_sizes;
    QStringList m_names;
    std::vector<std::pair<QSlider*, Label*>> m_axes;
};

} // namespace ti::ui
