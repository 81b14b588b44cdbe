#pragma once

#include "ui/theme/metrics.hpp"

#include <QBoxLayout>
#include <QScrollArea>
#include <QSplitter>

namespace ti::ui {

/// These have no margins. A null widget stands for a stretch.
[[nodiscard]] QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int spacing = kUnit);
[[nodiscard]] QVBoxLayout* column(std::initializer_list<QWidget*> widgets, int spacing = kUnit);

[[nodiscard]] QWidget* widgetWith(QLayout* layout);
/// Wraps the layout in a widget that has the canvas's background instead of the panel's.
[[nodiscard]] QWidget* onCanvasBackground(QLayout* layout);
[[nodiscard]] QWidget* divider();
/// A column with margins, which scrolls if it has to.
[[nodiscard]] QScrollArea* scrolling(QVBoxLayout* content);
/// Returns a splitter that saves its position in the settings under `name`. The part with the index `steady` keeps its
/// size when the window is resized.
[[nodiscard]] QSplitter* splitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                                  int steady, int steadySize);
/// Scrolls to show as much of the widget as fits, starting from its top.
void scrollIntoView(QWidget* widget);
void clear(QLayout* layout);

template <class Widget>
Widget* named(const char* name, Widget* widget) {
    widget->setObjectName(name);
    return widget;
}

} // namespace ti::ui
