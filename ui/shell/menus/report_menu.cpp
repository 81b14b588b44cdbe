#include "ui/shell/menus/menus.hpp"

#include "core/report/comparison_text.hpp"
#include "core/report/model_text.hpp"
#include "ui/jobs/qt_text.hpp"

namespace ti::ui {
namespace {

void copyReport(Workspace& workspace) {
    const Dialect dialect = workspace.dialectFor(workspace.current());
    if (workspace.page() == Workspace::Page::Model)
        return workspace.copy(qs(modelText(*workspace.model(), dialect)), QObject::tr("the report"));
    if (const OpenTraces& traces = workspace.traces(); workspace.page() == Workspace::Page::Trace)
        return workspace.copy(
            qs(traces.compared() ? traceComparisonText(traces.compared()->pair()) : traceText(*traces.trace())),
            QObject::tr("the trace"));
    const Document& current = *workspace.current();
    if (!current.content().complete) {
        emit workspace.told(QObject::tr("Wait for the scan to finish."));
        return;
    }
    const Compared pair =
        workspace.page() == Workspace::Page::Compare ? workspace.documentPair()->compared() : Compared{};
    const auto work = [pair, one = current.content(), item = current.view().item, dialect](const Control& control) {
        const Inspector inspector(control);
        if (!pair.comparison)
            return qs(inspector.reportText(one, dialect, inspector.predict(one, item)));
        const std::string ofModel =
            one.model ? pairModelText(*one.model, *pair.comparison->b, inspector.predict(pair, *one.model)) : "";
        return qs(comparisonText(*pair.comparison, dialect, ofModel));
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
