#pragma once

#include "ui/state/context.hpp"

#include <QWidget>

namespace ti::ui {

/// These connect the commands that belong to no single page. Their dialogs open over `window`.
void connectFileCommands(Context context, QWidget* window);
void connectReadingCommands(Context context, QWidget* window);
void connectReportCommands(Context context, QWidget* window);
void connectCompareCommands(Context context, QWidget* window);
void connectModelCommands(Context context, QWidget* window);
void connectTraceCommands(Context context, QWidget* window);
void connectLayerCommands(Context context, QWidget* window);
void connectAuditCommands(Context context, QWidget* window);
void connectContractCommands(Context context, QWidget* window);
void connectHelpCommands(Context context, QWidget* window);

/// Asks where to save something made from the current trace or traces, and suggests the trace's name plus `ending`.
/// `content` runs on a worker thread.
void askToSaveOfTrace(Workspace& workspace, QWidget* window, const QString& title, const QString& ending,
                      OutputKind kind, const std::function<std::string()>& content);

void exportAuditHtml(Workspace& workspace, QWidget* window);
void exportLayersHtml(Workspace& workspace, QWidget* window);

/// Returns a file dialog's filter for every format that can be opened.
[[nodiscard]] QString openFilter();

} // namespace ti::ui
