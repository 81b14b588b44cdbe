#pragma once

#include <QObject>

namespace ti::ui {

/// Carries messages for the user from anywhere in the program to the status bar, the error banner and the list of
/// recent files.
class Notifications : public QObject {
    Q_OBJECT
public:
    /// Puts the text on the clipboard, and tells the user "Copied `what`."
    void copy(const QString& text, const QString& what);
    /// Reports why a job failed. An empty cause means that the user cancelled, which needs no message.
    void reportFailure(const QString& cause);

signals:
    /// An input or output was refused.
    void rejected(const QString& message);
    void statusMessage(const QString& message);
    /// Describes what is under the cursor, and is empty when nothing is.
    void hoverText(const QString& text);
    void fileOpened(const QString& path);
};

} // namespace ti::ui
