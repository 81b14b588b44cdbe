#include "ui/dialogs/file_prompts.hpp"

#include <QDir>
#include <QFileDialog>

namespace ti::ui {
namespace {

QFileDialog* newFileDialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                           const QString& filter = {}, const QString& start = {}) {
    auto* dialog = new QFileDialog(parent, title, start, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    return dialog;
}

} // namespace

void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 std::function<void(const QStringList&)> chosen) {
    QFileDialog* dialog = newFileDialog(parent, title, QFileDialog::ExistingFiles, filter);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, std::move(chosen));
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog = newFileDialog(parent, title, QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    const std::function<void(const QString&)>& chosen) {
    const QString suffix = QFileInfo(suggestion).suffix();
    QFileDialog* dialog = newFileDialog(parent, title, QFileDialog::AnyFile, "*." + suffix, suggestion);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

void askToSave(Workspace& workspace, QWidget* parent, const QString& title, const QString& ending,
               const BackgroundTasks::Writer& writer) {
    const Document& document = *workspace.navigation.current();
    const auto check = [sources = document.sources()](const Control&) {
        return Inspector::read(sources, [] { return true; });
    };
    workspace.tasks.run({}, check,
                        [&workspace, parent, title, writer,
                         name = QFileInfo(document.origin().name).completeBaseName() + ending](bool) {
                            askWhereToSave(parent, title, name, [&workspace, writer](const QString& path) {
                                workspace.tasks.save(path, writer);
                            });
                        });
}

void askToSaveContract(Workspace& workspace, QWidget* parent) {
    const QString& own = workspace.contract.name();
    const QString beside = QDir::isAbsolutePath(own) || workspace.navigation.current() == nullptr
                               ? own
                               : workspace.navigation.current()->origin().path;
    const auto writer = [contract = workspace.contract.get()](const Inspector& inspector, const Path& path) {
        inspector.saveContract(path, *contract);
    };
    askWhereToSave(parent, QObject::tr("Save the contract beside the model"),
                   QFileInfo(beside).dir().filePath("contract.json"), [&workspace, writer](const QString& path) {
                       workspace.tasks.save(path, writer, [&workspace, path] { workspace.contract.rename(path); });
                   });
}

} // namespace ti::ui
