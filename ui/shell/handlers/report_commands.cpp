#include "ui/shell/handlers/handlers.hpp"

#include "core/report/audit/audit_text.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/layers/layers_text.hpp"
#include "core/report/model_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/pages/verdict/verdict_model.hpp"

namespace ti::ui {
namespace {

void copyReport(Workspace& workspace) {
    const Dialect dialect = workspace.codeLanguage.of(workspace.navigation.current());
    if (workspace.navigation.page() == PageId::Model)
        return workspace.notifications.copy(qs(modelText(*workspace.model.get(), dialect)), QObject::tr("the report"));
    if (workspace.navigation.page() == PageId::Audit)
        return workspace.notifications.copy(qs(auditText(*workspace.audit.result())), QObject::tr("the report"));
    if (workspace.navigation.page() == PageId::Layers)
        return workspace.notifications.copy(qs(modelComparisonText(*workspace.modelPair.result().comparison)),
                                            QObject::tr("the report"));
    if (const OpenTraces& traces = workspace.traces; workspace.navigation.page() == PageId::Trace)
        return workspace.notifications.copy(
            qs(traces.compared() ? traceComparisonText(traces.compared()->pair()) : traceText(*traces.trace())),
            QObject::tr("the trace"));
    const Document& current = *workspace.navigation.current();
    if (!current.content().complete) {
        emit workspace.notifications.statusMessage(QObject::tr("Wait for the scan to finish."));
        return;
    }
    const Compared pair =
        workspace.navigation.page() == PageId::Compare ? workspace.navigation.documentPair()->compared() : Compared{};
    const auto work = [pair, one = current.content(), item = current.view().item, dialect](const Control& control) {
        const Inspector inspector(control);
        if (!pair.comparison)
            return qs(inspector.reportText(one, dialect, inspector.predict(one, item)));
        const std::string ofModel =
            one.model ? pairModelText(*one.model, *pair.comparison->b, inspector.predict(pair, *one.model)) : "";
        return qs(comparisonText(*pair.comparison, dialect, ofModel));
    };
    workspace.tasks.run(QObject::tr("Writing the report"), work, [&workspace](const QString& text) {
        workspace.notifications.copy(text, QObject::tr("the report"));
    });
}

/// The finding in the headline of the tensor page or of an audit, or the first problem of a trace; null if there is
/// none.
const Finding* findingToIgnore(const Workspace& workspace) {
    if (workspace.navigation.page() == PageId::Trace)
        return workspace.traces.trace()->leading();
    if (workspace.navigation.page() == PageId::Audit)
        return workspace.audit.result()->findingLabelled(workspace.audit.shownFinding);
    return leadingFindingOf(*workspace.navigation.current());
}

IgnoredIds ignoredIdsOnPage(const Workspace& workspace) {
    if (workspace.navigation.page() == PageId::Trace)
        return workspace.traces.current()->ignored;
    if (workspace.navigation.page() == PageId::Audit)
        return workspace.audit.ignored();
    return workspace.navigation.current()->request().options.ignored;
}

void setIgnoredIdsOnPage(Workspace& workspace, const IgnoredIds& ignored) {
    if (workspace.navigation.page() == PageId::Trace)
        workspace.traces.setIgnored(ignored);
    else if (workspace.navigation.page() == PageId::Audit)
        workspace.audit.setIgnored(ignored);
    else
        workspace.navigation.current()->changeOptions([&](InspectOptions& options) { options.ignored = ignored; });
}

void ignoreFinding(Workspace& workspace) {
    const Finding* finding = findingToIgnore(workspace);
    if (finding == nullptr) {
        emit workspace.notifications.statusMessage(QObject::tr("There is no finding to ignore."));
        return;
    }
    IgnoredIds ignored = ignoredIdsOnPage(workspace);
    ignored.insert(finding->id);
    setIgnoredIdsOnPage(workspace, ignored);
}

} // namespace

void connectReportCommands(Context context, QWidget* window) {
    Workspace& workspace = context.workspace;
    context.commands.on(Command::CopyReport, window, [&workspace] { copyReport(workspace); });
    context.commands.on(Command::IgnoreFinding, window, [&workspace] { ignoreFinding(workspace); });
    context.commands.on(Command::StopIgnoring, window, [&workspace] { setIgnoredIdsOnPage(workspace, {}); });
    context.commands.on(Command::NextDialect, window, [&workspace] {
        const auto shown = static_cast<std::size_t>(workspace.codeLanguage.of(workspace.navigation.current()));
        workspace.codeLanguage.choose(kDialects[(shown + 1) % kDialects.size()]);
    });
}

} // namespace ti::ui
