#include "ui/theme/desktop_scheme.hpp"

#include <QDBusConnection>
#include <QDBusMessage>

namespace ti::ui {
namespace {

constexpr const char* kPortal = "org.freedesktop.portal.Desktop";
constexpr const char* kPortalPath = "/org/freedesktop/portal/desktop";
constexpr const char* kPortalSettings = "org.freedesktop.portal.Settings";
constexpr const char* kAppearance = "org.freedesktop.appearance";
constexpr const char* kSchemeKey = "color-scheme";

} // namespace

DesktopScheme::DesktopScheme(QObject* parent) : QObject(parent) {
    // With no address, the library would try to start a bus.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS"))
        return;
    qRegisterMetaType<QDBusVariant>(); // The slots are found by the names of their types.
    QDBusConnection bus = QDBusConnection::sessionBus();
    QDBusMessage question = QDBusMessage::createMethodCall(kPortal, kPortalPath, kPortalSettings, "Read");
    question << QString(kAppearance) << QString(kSchemeKey);
    bus.callWithCallback(question, this, SLOT(take(QDBusVariant)));
    bus.connect({}, kPortalPath, kPortalSettings, "SettingChanged", this,
                SLOT(takeSetting(QString, QString, QDBusVariant)));
}

void DesktopScheme::take(const QDBusVariant& value) {
    constexpr unsigned kPrefersDark = 1;
    if (value.variant().canConvert<QDBusVariant>()) // `Read` wraps its answer twice.
        take(value.variant().value<QDBusVariant>());
    else
        emit changed(value.variant().toUInt() == kPrefersDark);
}

void DesktopScheme::takeSetting(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group == kAppearance && key == kSchemeKey)
        take(value);
}

} // namespace ti::ui
