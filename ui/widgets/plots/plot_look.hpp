#pragma once

class QCustomPlot;

namespace ti::ui {

/// Gives a plot the theme's background, font and colours.
void dress(QCustomPlot& plot);

} // namespace ti::ui
