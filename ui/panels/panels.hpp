#pragma once

#include "ui/state/commands.hpp"
#include "ui/state/workspace.hpp"

class QWidget;

/// The panels. Each calls the workspace and redraws on its signals; none knows another.
namespace ti::ui {

struct Context {
    Workspace& workspace;
    const Commands& commands;
};

[[nodiscard]] QWidget* makeFilesPanel(Context context);
[[nodiscard]] QWidget* makeWelcomePanel(Context context);
[[nodiscard]] QWidget* makePreviewPanel(Context context);
[[nodiscard]] QWidget* makeReadingsStrip(Context context);
[[nodiscard]] QWidget* makeHistogramPanel(Context context);
[[nodiscard]] QWidget* makeReportPanel(Context context);
[[nodiscard]] QWidget* makeContractPanel(Context context);
[[nodiscard]] QWidget* makeComparePictures(Context context);
[[nodiscard]] QWidget* makeComparePlots(Context context);
[[nodiscard]] QWidget* makeCompareExplanation(Context context);
[[nodiscard]] QWidget* makeAuditPanel(Context context);

void showDumpDialog(Document& document, QWidget* parent);
void showContractForm(Workspace& workspace, const Contract& contract, QWidget* parent);
/// Suggests a place beside the contract's own file, or else beside the current tensor.
void askToSaveContract(Workspace& workspace, QWidget* parent);

} // namespace ti::ui
