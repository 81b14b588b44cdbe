#include "ui/shell/handlers/handlers.hpp"

#include "core/report/audit/audit_text.hpp"
#include "ui/dialogs/file_prompts.hpp"
#include "ui/jobs/qt_text.hpp"

namespace ti::ui {

void exportAuditHtml(Workspace& workspace, QWidget* window) {
    const std::shared_ptr<const Audit> audit = workspace.audit.result();
    const auto writer = [audit](const Inspector& inspector, const Path& file) {
        inspector.save(file, OutputKind::Page, {}, [&] { return auditHtml(*audit, inspector.control()); });
    };
    askWhereToSave(window, QObject::tr("Export the audit as a page"), qs(audit->dataset->name() + "-audit.html"),
                   [&workspace, writer](const QString& path) { workspace.tasks.save(path, writer); });
}

void connectAuditCommands(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    context.commands.on(Command::ShowAudit, window, [&workspace] { workspace.navigation.showPage(PageId::Audit); });
    context.commands.on(Command::AuditAgain, window, [&workspace] { workspace.audit.run(); });
    context.commands.on(Command::Audit, window, [&workspace, window] {
        askForFolder(window, QObject::tr("Audit a dataset"),
                     [&workspace](const QString& folder) { workspace.navigation.audit(folder); });
    });
    context.commands.on(Command::CopyNormalization, window, [&workspace] {
        workspace.notifications.copy(qs(normalizationCode(*workspace.audit.result())), QObject::tr("the mean and std"));
    });
}

} // namespace ti::ui
