#include "ui/shell/menus/menus.hpp"

#include "ui/dialogs/file_prompts.hpp"
#include "ui/widgets/controls/menus.hpp"

#include <QPointer>

namespace ti::ui {
namespace {

void compareWithFile(Workspace& workspace, QWidget* window) {
    askForFiles(window, QObject::tr("Compare with"), openFilter(),
                [&workspace](const QStringList& paths) { workspace.openAgainstCurrent(paths[0]); });
}

void compareWithOpenTensor(Workspace& workspace, QWidget* window) {
    QStringList names;
    std::vector<QPointer<Document>> others;
    for (Document* document : workspace.documents()) {
        if (document == workspace.current())
            continue;
        names << QObject::tr("Against %1").arg(document->origin().name);
        others.emplace_back(document);
    }
    if (others.empty())
        return compareWithFile(workspace, window);
    askForChoice(window, names << QObject::tr("Against a file..."),
                 [&workspace, window, others, a = QPointer(workspace.current())](int index) {
                     if (index == std::ssize(others))
                         compareWithFile(workspace, window);
                     else if (a && others[index])
                         workspace.compare(*a, *others[index]);
                 });
}

} // namespace

void connectCompareMenu(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    const Commands& commands = context.commands;
    commands.on(Command::CompareFile, window, [&workspace, window] { compareWithFile(workspace, window); });
    commands.on(Command::CompareOpen, window, [&workspace, window] { compareWithOpenTensor(workspace, window); });
    commands.on(Command::SwapSides, window,
                [&workspace] { workspace.compare(workspace.pairing()->b(), workspace.pairing()->a()); });
    commands.on(Command::EndComparison, window, [&workspace] { workspace.endComparison(); });
}

} // namespace ti::ui
