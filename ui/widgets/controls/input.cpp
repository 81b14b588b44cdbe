#include "ui/widgets/controls/input.hpp"

#include <QKeyEvent>
#include <QWidget>

namespace ti::ui {
namespace {

class ArrowKeyKeeper : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const int key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event)->key() : 0;
        const bool kept = key == Qt::Key_Left || key == Qt::Key_Right;
        if (kept)
            event->accept();
        return kept;
    }
};

class WheelPasser : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Wheel)
            event->ignore();
        return event->type() == QEvent::Wheel;
    }
};

} // namespace

bool isActivation(const QKeyEvent& event) {
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter || event.key() == Qt::Key_Space;
}

void ignoreWheel(QWidget* box) {
    box->setFocusPolicy(Qt::StrongFocus);
    box->installEventFilter(new WheelPasser(box));
}

void keepArrowKeys(QWidget* widget) {
    widget->installEventFilter(new ArrowKeyKeeper(widget));
}

} // namespace ti::ui
