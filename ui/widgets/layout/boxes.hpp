#pragma once

#include "ui/theme/metrics.hpp"

#include <QBoxLayout>
#include <QScrollArea>
#include <QSplitter>

namespace ti::ui {

/// These have no margins. A null widget stands for a stretch.
[[nodiscard]] QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int spacing = kUnit);
[[nodiscard]] QVBoxLayout* column(std::initializer_list<QWidget*> widgets, int spacing = kUnit);

[[nodiscard]] QWidget* holding(QLayout* layout);
/// On the canvas's ground instead of the panel's.
[[nodiscard]] QWidget* onCanvasGround(QLayout* layout);
[[nodiscard]] QWidget* divider();
/// A column with margins, which scrolls if it has to.
[[nodiscard]] QScrollArea* scrolling(QVBoxLayout* content);
/// Remembers where the user drags it, under its name. The part at `steady` keeps its size when the window changes its
/// own.
[[nodiscard]] QSplitter* splitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                                  int steady, int steadySize);
/// As much of it as fits, from its top.
void scrollIntoView(QWidget* widget);
void clear(QLayout* layout);

template <class Widget>
Widget* named(const char* name, Widget* widget) {
    widget->setObjectName(name);
    return widget;
}

} // namespace ti::ui
