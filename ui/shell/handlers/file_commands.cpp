#include "ui/shell/handlers/handlers.hpp"

#include "core/io/formats.hpp"
#include "ui/dialogs/file_prompts.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/state/opening.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace ti::ui {
namespace {

/// Steps through the documents and then the traces, in the order of the list of files.
void stepFile(Workspace& workspace, int step) {
    const auto& documents = workspace.documents.all();
    const auto& traces = workspace.traces.all();
    const Index count = std::ssize(documents) + std::ssize(traces);
    if (count == 0)
        return;
    Index place = std::ranges::find(documents, workspace.navigation.current()) - documents.begin();
    if (workspace.navigation.page() == PageId::Trace)
        place =
            std::ssize(documents) +
            (std::ranges::find(traces, workspace.traces.current(), &std::unique_ptr<OpenTrace>::get) - traces.begin());
    place = (place + step + count) % count;
    if (place < std::ssize(documents))
        workspace.navigation.select(documents[place]);
    else
        workspace.navigation.select(*traces[place - std::ssize(documents)]);
}

void closeWhatIsInFront(Workspace& workspace) {
    OpenTraces& traces = workspace.traces;
    const bool hasNothingElse = workspace.navigation.current() == nullptr && !workspace.model.get();
    if (workspace.navigation.page() == PageId::Layers || (hasNothingElse && traces.current() == nullptr))
        workspace.modelPair.close();
    else if (traces.current() != nullptr && (workspace.navigation.page() == PageId::Trace || hasNothingElse))
        traces.close(*traces.current());
    else if (workspace.navigation.page() == PageId::Model || workspace.navigation.current() == nullptr)
        workspace.model.remove();
    else
        workspace.documents.close(workspace.navigation.current());
}

void exportHtml(Workspace& workspace, QWidget* window) {
    if (workspace.navigation.page() == PageId::Audit)
        return exportAuditHtml(workspace, window);
    if (workspace.navigation.page() == PageId::Layers)
        return exportLayersHtml(workspace, window);
    if (workspace.navigation.page() == PageId::Trace)
        return askToSaveOfTrace(workspace, window, QObject::tr("Export a page for a bug report"), "-traced.html",
                                OutputKind::Page,
                                [one = workspace.traces.current()->traced, two = workspace.traces.compared()] {
                                    return two ? traceComparisonHtml(two->pair()) : traceHtml(*one.trace);
                                });
    const Document& current = *workspace.navigation.current();
    if (!current.content().complete) {
        emit workspace.notifications.statusMessage(QObject::tr("Wait for the scan to finish."));
        return;
    }
    BackgroundTasks::Writer writer = [one = current.content(), name = current.origin().name.toStdString(),
                                      item = current.view().item](const Inspector& inspector, const Path& path) {
        inspector.saveHtml(path, one, name, item, inspector.predict(one, item));
    };
    if (const DocumentPair* documentPair = workspace.navigation.documentPair();
        workspace.navigation.page() == PageId::Compare && documentPair->result())
        writer = [pair = documentPair->compared(), a = documentPair->a().origin().name.toStdString(),
                  b = documentPair->b().origin().name.toStdString(),
                  model = workspace.model.get()](const Inspector& inspector, const Path& path) {
            inspector.saveHtml(path, pair, a, b, model ? inspector.predict(pair, *model) : Predictions{});
        };
    askToSave(workspace, window, QObject::tr("Export a page for a bug report"), "-inspected.html", writer);
}

} // namespace

QString openFilter() {
    QString extensions = qs(kDumpExtensions) + " .json .onnx .tflite .trace";
    for (const Format& format : allFormats())
        extensions += " " + qs(format.extensions);
    return QObject::tr("Tensors, images, models, traces and contracts (%1);;All files (*)")
        .arg(extensions.replace(".", "*."));
}

void connectFileCommands(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    const auto on = [&](Command command, auto handler) { context.commands.on(command, window, handler); };
    on(Command::Open, [&workspace, window] {
        askForFiles(window, QObject::tr("Open"), openFilter(),
                    [&workspace](const QStringList& paths) { openPaths(workspace, paths); });
    });
    on(Command::OpenDump, [&workspace, window] {
        askForFiles(
            window, QObject::tr("Open as raw dump"), QObject::tr("All files (*)"),
            [&workspace](const QStringList& paths) { openPaths(workspace, paths, {.dump = {.forced = true}}); });
    });
    on(Command::Paste, [&workspace] {
        const QMimeData* data = QGuiApplication::clipboard()->mimeData();
        if (data == nullptr || !openMimeData(workspace, *data))
            emit workspace.notifications.rejected(QObject::tr("The clipboard holds no image and no path."));
    });
    on(Command::Samples, [&workspace] { workspace.navigation.showPage(PageId::Welcome); });
    on(Command::Reload, [&workspace] { workspace.navigation.current()->reload(); });
    on(Command::NextFile, [&workspace] { stepFile(workspace, 1); });
    on(Command::PreviousFile, [&workspace] { stepFile(workspace, -1); });
    on(Command::Close, [&workspace] { closeWhatIsInFront(workspace); });
    on(Command::CloseAll, [&workspace] { workspace.closeAll(); });
    on(Command::ExportNpy, [&workspace, window] {
        const auto writer = [content = workspace.navigation.current()->content()](const Inspector& inspector,
                                                                                  const Path& path) {
            inspector.saveNpy(path, *content.sample, content.inspection->choices);
        };
        askToSave(workspace, window, QObject::tr("Export the tensor as read"), "-inspected.npy", writer);
    });
    on(Command::ExportHtml, [&workspace, window] { exportHtml(workspace, window); });
    on(Command::Quit, [window] { window->close(); });
}

} // namespace ti::ui
