#include "ui/shell/handlers/handlers.hpp"

#include "core/report/layers/layers_text.hpp"
#include "ui/dialogs/file_prompts.hpp"

#include <QFileInfo>

namespace ti::ui {

void exportLayersHtml(Workspace& workspace, QWidget* window) {
    const auto writer = [compared = workspace.modelPair.result()](const Inspector& inspector, const Path& file) {
        inspector.save(file, OutputKind::Page, compared.sources,
                       [&] { return modelComparisonHtml(*compared.comparison); });
    };
    askWhereToSave(window, QObject::tr("Export a page for a bug report"),
                   QFileInfo(workspace.modelPair.paths().b).completeBaseName() + "-layers.html",
                   [&workspace, writer](const QString& path) { workspace.tasks.save(path, writer); });
}

void connectLayerCommands(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    ModelPair& pair = workspace.modelPair;
    const auto runOn = [&pair](const QString& input) { pair.compare({pair.paths().a, pair.paths().b, input}); };
    context.commands.on(Command::CompareAgain, window, [&pair] { pair.compare(pair.paths()); });
    context.commands.on(Command::InputFile, window, [window, runOn] {
        askForFiles(window, QObject::tr("Run both models on"), openFilter(),
                    [runOn](const QStringList& paths) { runOn(paths[0]); });
    });
    context.commands.on(Command::InputFolder, window,
                        [window, runOn] { askForFolder(window, QObject::tr("Run both models on"), runOn); });
    context.commands.on(Command::ShowLayers, window, [&workspace] { workspace.navigation.showPage(PageId::Layers); });
}

} // namespace ti::ui
