#include "ui/shell/handlers/handlers.hpp"

#include "core/model/fit/model_contract.hpp"
#include "ui/dialogs/contract/contract_editor.hpp"
#include "ui/dialogs/file_prompts.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/state/dropped.hpp"
#include "ui/state/opening.hpp"

namespace ti::ui {

void connectModelCommands(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    const auto on = [&](Command command, auto handler) { context.commands.on(command, window, handler); };
    on(Command::OpenModel, [&workspace, window] {
        askForFiles(window, QObject::tr("Open a model"),
                    QObject::tr("Models (*.onnx *.tflite *.safetensors *.pt *.pth *.ckpt *.bin *.th);;All files (*)"),
                    [&workspace](const QStringList& paths) { openModel(workspace, paths.front()); });
    });
    on(Command::ShowModel, [&workspace] { workspace.navigation.showPage(PageId::Model); });
    on(Command::BrowseModel, [&workspace] {
        const Origin checkpoint = originOf(qsOfPath(workspace.model.get()->checkpoint.value()));
        workspace.navigation.select(&workspace.documents.openFile(checkpoint, {}));
    });
    on(Command::ContractFromModel,
       [&workspace, window] { (new ContractEditor(workspace, contractOf(*workspace.model.get()), window))->open(); });
    on(Command::RemoveModel, [&workspace] { workspace.model.remove(); });
}

} // namespace ti::ui
