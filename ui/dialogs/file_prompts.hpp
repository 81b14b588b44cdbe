#pragma once

#include "ui/state/workspace.hpp"

class QWidget;

namespace ti::ui {

/// These ask without blocking, and call back only if the user picks something.
void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 std::function<void(const QStringList&)> chosen);
void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen);
/// The suggestion's suffix is the filter, and is added to a name that has none.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    const std::function<void(const QString&)>& chosen);

/// Asks where to save something made from the current document, and suggests its name plus `ending`. It reports an
/// error instead if the document's file has changed since it was read.
void askToSave(Workspace& workspace, QWidget* parent, const QString& title, const QString& ending,
               const BackgroundTasks::Writer& writer);
/// Suggests a place beside the contract's own file, or else beside the current tensor.
void askToSaveContract(Workspace& workspace, QWidget* parent);

} // namespace ti::ui
