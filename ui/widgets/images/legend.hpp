#pragma once

#include "core/render/layers.hpp"

#include <QWidget>

namespace ti::ui {

/// The colour and the name of each id, in one line. Those that do not fit are counted, and are in the tooltip.
class Legend : public QWidget {
public:
    Legend();

    /// It hides itself while there are none.
    void set(std::vector<LegendEntry> entries);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<LegendEntry> m_entries;
};

} // namespace ti::ui
