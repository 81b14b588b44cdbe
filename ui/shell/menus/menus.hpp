#pragma once

#include "ui/state/context.hpp"

#include <QWidget>

namespace ti::ui {

/// These carry out the commands that belong to no page, a menu each. Dialogs open over `window`.
void connectFileMenu(Context context, QWidget* window);
void connectReadingMenu(Context context, QWidget* window);
void connectReportMenu(Context context, QWidget* window);
void connectCompareMenu(Context context, QWidget* window);
void connectModelMenu(Context context, QWidget* window);
void connectTraceMenu(Context context, QWidget* window);
void connectContractMenu(Context context, QWidget* window);
void connectHelpMenu(Context context, QWidget* window);

/// Saves something made from the trace or traces in front, as NAME`ending`. `content` runs on a worker.
void askToSaveOfTrace(Workspace& workspace, QWidget* window, const QString& title, const QString& ending,
                      OutputKind kind, const std::function<std::string()>& content);

/// For a file dialog: everything that can be opened.
[[nodiscard]] QString openFilter();

} // namespace ti::ui
