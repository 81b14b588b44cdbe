#include "ui/pages/verdict/contract_chip.hpp"

#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QMenu>

namespace ti::ui {

Button* newContractChip(Context context) {
    auto* chip = new Button;
    chip->describe(
        QObject::tr("A model shows what it was trained on. A contract states it, and keeps a bug from coming back."));
    chip->setMenu([&commands = context.commands](QMenu& menu) {
        using enum Command;
        for (const Command command : {OpenModel, ShowModel, RemoveModel, OpenContract, Preset, LearnContract,
                                      EditContract, SaveContract, RemoveContract}) {
            if (command == OpenContract)
                menu.addSeparator();
            menu.addAction(commands[command]);
        }
    });
    const auto name = [chip, &workspace = context.workspace] {
        QStringList names;
        if (workspace.model.get())
            names << qs(workspace.model.get()->name);
        if (workspace.contract.get())
            names << shownNameOf(workspace.contract.name());
        chip->setText(names.isEmpty() ? QObject::tr("Add a model or contract")
                                      : QObject::tr("Against %1").arg(names.join(QObject::tr(" and "))));
    };
    QObject::connect(&context.workspace.contract, &ContractInUse::changed, chip, name);
    QObject::connect(&context.workspace.model, &ModelInUse::changed, chip, name);
    name();
    return chip;
}

} // namespace ti::ui
