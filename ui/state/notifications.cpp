#include "ui/state/notifications.hpp"

#include <QClipboard>
#include <QGuiApplication>

namespace ti::ui {

void Notifications::copy(const QString& text, const QString& what) {
    QGuiApplication::clipboard()->setText(text);
    emit statusMessage(tr("Copied %1.").arg(what));
}

void Notifications::reportFailure(const QString& cause) {
    if (!cause.isEmpty())
        emit rejected(cause);
}

} // namespace ti::ui
