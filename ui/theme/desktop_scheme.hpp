#pragma once

#include <QDBusVariant>
#include <QObject>

namespace ti::ui {

/// Asks the desktop's settings portal whether it is dark, which Qt 6.4 learns only on KDE. Silent where there is none.
class DesktopScheme : public QObject {
    Q_OBJECT
public:
    explicit DesktopScheme(QObject* parent);

signals:
    void changed(bool dark);

private slots:
    void take(const QDBusVariant& value);
    void takeSetting(const QString& group, const QString& key, const QDBusVariant& value);
};

} // namespace ti::ui
