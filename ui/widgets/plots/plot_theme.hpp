#pragma once

class QCustomPlot;

namespace ti::ui {

/// Gives a plot the theme's background, font and colours.
void applyTheme(QCustomPlot& plot);

} // namespace ti::ui
