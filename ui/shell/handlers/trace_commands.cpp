#include "ui/shell/handlers/handlers.hpp"

#include "ui/dialogs/file_prompts.hpp"
#include "ui/state/traces/script_run.hpp"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace ti::ui {
namespace {

/// A trace file may come from anyone and hold any command, so the user must confirm it first.
void runAgainOnceAgreed(OpenTraces& traces, QWidget* window) {
    const std::optional<Launch> launch = traces.current()->launch();
    if (traces.current()->isTrusted || !launch) // If there is no command, runAgain() only reports why.
        return traces.runAgain();
    auto* question =
        new QMessageBox(QMessageBox::NoIcon, QObject::tr("Run again"),
                        QObject::tr("This trace came from a file. Run its command only if you trust it:\n\n%1")
                            .arg(commandText(*launch)),
                        QMessageBox::Cancel, window);
    question->setObjectName("question");
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setDefaultButton(QMessageBox::Cancel);
    QPushButton* run = question->addButton(QObject::tr("&Run"), QMessageBox::AcceptRole);
    run->setObjectName("run");
    QObject::connect(run, &QPushButton::clicked, &traces, [&traces, agreed = traces.current()->traced.trace] {
        if (traces.trace() == agreed.get())
            traces.runAgain();
    });
    question->open();
}

} // namespace

void askToSaveOfTrace(Workspace& workspace, QWidget* window, const QString& title, const QString& ending,
                      OutputKind kind, const std::function<std::string()>& content) {
    const OpenTraces& traces = workspace.traces;
    Sources sources{traces.current()->traced.source};
    if (traces.compared())
        sources.push_back(traces.compared()->a.source);
    askWhereToSave(window, title, QFileInfo(traces.current()->origin.name).completeBaseName() + ending,
                   [&workspace, kind, sources, content](const QString& path) {
                       workspace.tasks.save(path,
                                            [kind, sources, content](const Inspector& inspector, const Path& file) {
                                                inspector.save(file, kind, sources, content);
                                            });
                   });
}

void connectTraceCommands(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    context.commands.on(Command::RunAgain, window,
                        [&workspace, window] { runAgainOnceAgreed(workspace.traces, window); });
    context.commands.on(Command::SaveTrace, window, [&workspace, window] {
        askToSaveOfTrace(workspace, window, QObject::tr("Save the trace"), ".trace", OutputKind::Trace,
                         [source = workspace.traces.current()->traced.source] {
                             return std::string(source->file().bytes().text());
                         });
    });
    context.commands.on(Command::ShowTrace, window, [&workspace] { workspace.navigation.showPage(PageId::Trace); });
}

} // namespace ti::ui
