#pragma once

#include "core/render/colour_map.hpp"

#include <QWidget>

namespace ti::ui {

/// Shows a colour map, with the values of its two ends.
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
