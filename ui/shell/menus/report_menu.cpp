#include "ui/shell/menus/menus.hpp"

#include "core/report/comparison_text.hpp"
#include "ui/jobs/qt_text.hpp"

namespace ti::ui {
namespace {

void copyReport(Workspace& workspace) {
    const Document& current = *workspace.current();
    if (!current.content().complete) {
        emit workspace.told(QObject::tr("Wait for the scan to finish."));
        return;
    }
    const auto pair = workspace.page() == Workspace::Page::Compare ? workspace.pairing()->result() : nullptr;
    const auto work = [pair, one = current.content(),
                       dialect = workspace.dialectFor(&current)](const Control& control) {
        return qs(pair ? comparisonText(*pair, dialect) : Inspector(control).reportText(one, dialect));
    };
    workspace.runOnce(QObject::tr("Writing the report"), work,
                      [&workspace](const QString& text) { workspace.copy(text, QObject::tr("the report")); });
}

} // namespace

void connectReportMenu(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    context.commands.on(Command::CopyReport, window, [&workspace] { copyReport(workspace); });
    context.commands.on(Command::NextDialect, window, [&workspace] {
        const auto shown = static_cast<std::size_t>(workspace.dialectFor(workspace.current()));
        workspace.setDialect(kDialects[(shown + 1) % kDialects.size()]);
    });
}

} // namespace ti::ui
