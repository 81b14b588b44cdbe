#include "ui/pages/verdict/contract_chip.hpp"

#include "ui/jobs/qt_path.hpp"

#include <QMenu>

namespace ti::ui {

Button* newContractChip(Context context) {
    auto* chip = new Button;
    chip->describe(QObject::tr("A contract says what your model expects, and keeps a bug from coming back."));
    chip->setMenu([&commands = context.commands](QMenu& menu) {
        using enum Command;
        for (const Command command : {OpenContract, Preset, LearnContract, EditContract, SaveContract, RemoveContract})
            if (commands[command]->isEnabled())
                menu.addAction(commands[command]);
    });
    const auto name = [chip, &workspace = context.workspace] {
        chip->setText(workspace.contract() ? QObject::tr("Against %1").arg(shownNameOf(workspace.contractName()))
                                           : QObject::tr("Check against a contract"));
    };
    QObject::connect(&context.workspace, &Workspace::contractChanged, chip, name);
    name();
    return chip;
}

} // namespace ti::ui
