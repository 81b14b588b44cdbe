#pragma once

class QCustomPlot;

namespace ti::ui {

/// Gives a plot the theme's ground, and every axis its type and ink.
void dress(QCustomPlot& plot);

} // namespace ti::ui
