#include "ui/shell/handlers/handlers.hpp"

#include "ui/dialogs/file_prompts.hpp"
#include "ui/state/opening.hpp"
#include "ui/widgets/controls/menus.hpp"

#include <QPointer>

namespace ti::ui {
namespace {

void compareWithFile(Workspace& workspace, QWidget* window) {
    askForFiles(window, QObject::tr("Compare with"), openFilter(),
                [&workspace](const QStringList& paths) { openForComparison(workspace, paths[0]); });
}

void compareWithOpenTrace(Workspace& workspace, QWidget* window) {
    OpenTraces& traces = workspace.traces;
    QStringList names;
    std::vector<const OpenTrace*> others;
    for (const auto& trace : traces.all()) {
        if (trace.get() == traces.current())
            continue;
        names << QObject::tr("Against %1").arg(trace->origin.name);
        others.push_back(trace.get());
    }
    if (others.empty())
        return compareWithFile(workspace, window);
    askForChoice(window, names << QObject::tr("Against a file..."), [&workspace, &traces, window, others](int index) {
        if (index == std::ssize(others))
            return compareWithFile(workspace, window);
        // A trace that failed to load may have been closed while the menu was open.
        for (const auto& trace : traces.all())
            if (trace.get() == others[index])
                traces.compare(*traces.current(), *trace);
    });
}

void compareWithOpenTensor(Workspace& workspace, QWidget* window) {
    if (workspace.navigation.page() == PageId::Trace)
        return compareWithOpenTrace(workspace, window);
    QStringList names;
    std::vector<QPointer<Document>> others;
    for (Document* document : workspace.documents.all()) {
        if (document == workspace.navigation.current())
            continue;
        names << QObject::tr("Against %1").arg(document->origin().name);
        others.emplace_back(document);
    }
    if (others.empty())
        return compareWithFile(workspace, window);
    askForChoice(window, names << QObject::tr("Against a file..."),
                 [&workspace, window, others, a = QPointer(workspace.navigation.current())](int index) {
                     if (index == std::ssize(others))
                         compareWithFile(workspace, window);
                     else if (a && others[index])
                         workspace.navigation.compare(*a, *others[index]);
                 });
}

} // namespace

void connectCompareCommands(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    const Commands& commands = context.commands;
    commands.on(Command::CompareFile, window, [&workspace, window] { compareWithFile(workspace, window); });
    commands.on(Command::CompareOpen, window, [&workspace, window] { compareWithOpenTensor(workspace, window); });
    OpenTraces& traces = workspace.traces;
    commands.on(Command::SwapSides, window, [&workspace, &traces] {
        if (const ModelPair::Paths& paths = workspace.modelPair.paths(); workspace.navigation.page() == PageId::Layers)
            workspace.modelPair.compare({paths.b, paths.a, paths.input});
        else if (workspace.navigation.page() == PageId::Trace)
            traces.compare(*traces.current(), *traces.reference());
        else
            workspace.navigation.compare(workspace.navigation.documentPair()->b(),
                                         workspace.navigation.documentPair()->a());
    });
    commands.on(Command::EndComparison, window, [&workspace, &traces] {
        if (workspace.navigation.page() == PageId::Layers)
            workspace.modelPair.close();
        else if (workspace.navigation.page() == PageId::Trace)
            traces.select(*traces.current());
        else
            workspace.navigation.endComparison();
    });
}

} // namespace ti::ui
