#include "ui/widgets/layout/boxes.hpp"

#include <QCoreApplication>
#include <QSettings>

namespace ti::ui {
namespace {

template <class Box>
Box* boxOf(std::initializer_list<QWidget*> widgets, int spacing) {
    auto* box = new Box;
    box->setContentsMargins(0, 0, 0, 0);
    box->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        if (widget != nullptr)
            box->addWidget(widget);
        else
            box->addStretch();
    }
    return box;
}

QWidget* filled(QWidget* widget, QPalette::ColorRole role) {
    widget->setBackgroundRole(role);
    widget->setAutoFillBackground(true);
    return widget;
}

} // namespace

QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int spacing) {
    return boxOf<QHBoxLayout>(widgets, spacing);
}

QVBoxLayout* column(std::initializer_list<QWidget*> widgets, int spacing) {
    return boxOf<QVBoxLayout>(widgets, spacing);
}

QWidget* widgetWith(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QWidget* onCanvasBackground(QLayout* layout) {
    QWidget* widget = filled(widgetWith(layout), QPalette::AlternateBase);
    widget->setForegroundRole(QPalette::WindowText);
    return widget;
}

QWidget* divider() {
    QWidget* line = filled(new QWidget, QPalette::Mid);
    line->setFixedHeight(1);
    return line;
}

QScrollArea* scrolling(QVBoxLayout* content) {
    content->setContentsMargins(kMargin, kMargin, kMargin, kMargin);
    auto* area = new QScrollArea;
    area->setWidget(widgetWith(content));
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    area->setMinimumWidth(kNarrowestColumn);
    return area;
}

QSplitter* splitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second, int steady,
                    int steadySize) {
    auto* result = new QSplitter(orientation);
    result->setObjectName(QString("splitters/") + name);
    result->addWidget(first);
    result->addWidget(second);
    result->setChildrenCollapsible(false);
    result->setStretchFactor(steady, 0);
    result->setStretchFactor(1 - steady, 1);
    result->setSizes({steadySize, steadySize});
    result->restoreState(QSettings().value(result->objectName()).toByteArray());
    QObject::connect(result, &QSplitter::splitterMoved, result,
                     [result] { QSettings().setValue(result->objectName(), result->saveState()); });
    return result;
}

void scrollIntoView(QWidget* widget) {
    for (QWidget* parent = widget; parent != nullptr; parent = parent->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(parent)) {
            // Each enclosing layout must first process the widget's new size, one level at a time.
            for (const QWidget* level = widget; level != area; level = level->parentWidget())
                QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            const int top = widget->mapTo(area->widget(), QPoint()).y();
            area->ensureVisible(0, top + widget->height(), 0, kMargin);
            area->ensureVisible(0, top, 0, kMargin);
        }
    }
}

void clear(QLayout* layout) {
    while (const QLayoutItem* item = layout->takeAt(0)) {
        // It is deleted later, because its own click handler may be running.
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
}

} // namespace ti::ui
