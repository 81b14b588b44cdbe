#include "ui/shell/handlers/handlers.hpp"

#include "core/base/strings.hpp"
#include "core/rules/import/presets.hpp"
#include "ui/dialogs/contract/contract_editor.hpp"
#include "ui/dialogs/file_prompts.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/state/opening.hpp"
#include "ui/widgets/controls/menus.hpp"

namespace ti::ui {
namespace {

void learnFrom(const std::vector<Document*>& documents, Workspace& workspace, QWidget* window) {
    std::vector<std::pair<SamplePtr, Choices>> examples;
    for (const Document* document : documents) {
        const Document::Content& content = document->content();
        if (!content.source)
            continue;
        // The contract covers every entry, but the user's choices apply only to the entry that they were made for.
        const auto whole = std::make_shared<const Sample>(content.source);
        examples.emplace_back(whole, content.entry == &whole->main() ? content.inspection->choices : Choices{});
    }
    const auto work = [examples](const Control& control) {
        return Inspector(control).learn(std::ssize(examples), [&](Index number) { return examples[number]; });
    };
    workspace.tasks.run(QObject::tr("Learning a contract"), work, [&workspace, window](const Contract& contract) {
        (new ContractEditor(workspace, contract, window))->open();
    });
}

void choosePreset(Workspace& workspace, QWidget* window) {
    const QStringList names = qs(joined(presetNames(), " ")).split(' ');
    askForChoice(window, names, [&workspace, names](int index) {
        workspace.contract.set(std::make_shared<const Contract>(presetNamed(names[index].toStdString())), names[index]);
    });
}

} // namespace

void connectContractCommands(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    const auto on = [&](Command command, auto handler) { context.commands.on(command, window, handler); };
    on(Command::OpenContract, [&workspace, window] {
        askForFiles(window, QObject::tr("Open a contract or a model's config"), "JSON (*.json)",
                    [&workspace](const QStringList& paths) { openPaths(workspace, paths); });
    });
    on(Command::Preset, [&workspace, window] { choosePreset(workspace, window); });
    on(Command::LearnContract,
       [&workspace, window] { learnFrom({workspace.navigation.current()}, workspace, window); });
    on(Command::LearnFromAll, [&workspace, window] { learnFrom(workspace.documents.all(), workspace, window); });
    on(Command::EditContract,
       [&workspace, window] { (new ContractEditor(workspace, *workspace.contract.get(), window))->open(); });
    on(Command::SaveContract, [&workspace, window] { askToSaveContract(workspace, window); });
    on(Command::RemoveContract, [&workspace] { workspace.contract.set(nullptr, {}); });
}

} // namespace ti::ui
