#include "ui/state/workspace.hpp"

#include "core/base/user_options.hpp"
#include "core/platform/process.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QFileInfo>

namespace ti::ui {
namespace {

void trimHeapAfterClosing(const DocumentList& documents, BackgroundTasks& tasks) {
    // The delay gives the workers time to release a closed document too.
    auto* timer = new QTimer(&tasks);
    timer->setInterval(std::chrono::milliseconds(500));
    timer->setSingleShot(true);
    QObject::connect(&documents, &DocumentList::closed, timer, qOverload<>(&QTimer::start));
    const auto release = [](const Control&) {
        releaseFreedMemory();
        return true;
    };
    QObject::connect(timer, &QTimer::timeout, &tasks, [&tasks, release] { tasks.run({}, release, [](bool) {}); });
}

void announceContract(Workspace& workspace) {
    if (!workspace.contract.get())
        return;
    const QString name = QFileInfo(workspace.contract.name()).fileName();
    emit workspace.notifications.statusMessage(
        QObject::tr("Every tensor and folder is now checked against %1.").arg(name));
}

void announceModel(Workspace& workspace) {
    const bool isReloading = !workspace.model.loadingName().isEmpty();
    if (isReloading || workspace.navigation.page() == PageId::Model || workspace.documents.all().empty())
        return;
    const ModelPtr& model = workspace.model.get();
    emit workspace.notifications.statusMessage(
        model ? QObject::tr("Every tensor is now checked against %1.").arg(qs(model->name))
              : QObject::tr("No model is in use."));
}

} // namespace

Workspace::Workspace() {
    setFrontEnd(FrontEnd::Window);
    trimHeapAfterClosing(documents, tasks);
    QObject::connect(&contract, &ContractInUse::replaced, &notifications, [this] { announceContract(*this); });
    QObject::connect(&model, &ModelInUse::replaced, &notifications, [this] { announceModel(*this); });
    QObject::connect(&model, &ModelInUse::failed, &notifications, &Notifications::reportFailure);
    QObject::connect(&model, &ModelInUse::opened, &notifications, &Notifications::fileOpened);
    QObject::connect(&traces, &OpenTraces::failed, &notifications, &Notifications::reportFailure);
    QObject::connect(&traces, &OpenTraces::opened, &notifications, &Notifications::fileOpened);
    QObject::connect(&traces, &OpenTraces::ranAgain, &notifications, [this](const QString& name) {
        emit notifications.statusMessage(QObject::tr("Ran %1 again.").arg(name));
    });
    // A step that was opened from the previous run would still show the fault that the user has just fixed.
    QObject::connect(&traces, &OpenTraces::superseded, &documents, [this](const Bytes& oldTrace) {
        documents.closeIf([&](const Document& document) {
            return document.origin().bytes && document.origin().bytes->data() == oldTrace.data();
        });
    });
}

std::vector<Path> Workspace::openFiles() const {
    std::vector<Path> paths = model.get() ? model.get()->files : std::vector<Path>();
    for (const Document* document : documents.all())
        paths.push_back(pathOfQs(document->origin().path));
    for (const auto& trace : traces.all())
        paths.push_back(pathOfQs(trace->origin.path));
    for (const QString& path : {modelPair.paths().a, modelPair.paths().b, modelPair.paths().input})
        paths.push_back(pathOfQs(path));
    return paths;
}

void Workspace::closeAll() {
    documents.closeIf([](const Document&) { return true; });
    traces.closeAll();
    model.remove();
    modelPair.close();
    navigation.select(nullptr);
}

} // namespace ti::ui
