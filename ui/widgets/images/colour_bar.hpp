#pragma once

#include "core/render/colour_map.hpp"

#include <QWidget>

namespace ti::ui {

/// A colour map between the values that its ends stand for.
class ColourBar : public QWidget {
public:
    ColourBar();

    void set(ColourMap map, std::pair<double, double> ends);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ColourMap m_map = ColourMap::Grey;
    QString m_low;
    QString m_high;
};

} // namespace ti::ui
