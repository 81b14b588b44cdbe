#include "ui/state/open_audit.hpp"

#include "ui/jobs/freeing.hpp"
#include "ui/jobs/job_tracker.hpp"
#include "ui/jobs/qt_path.hpp"

#include <QPointer>

namespace ti::ui {

OpenAudit::OpenAudit(const Navigation& navigation, const ContractInUse& contract, const ModelInUse& model)
    : m_navigation(navigation), m_contract(contract), m_model(model) {
    const auto runIfInFront = [this] {
        if (m_isOutdated && m_navigation.page() == PageId::Audit)
            run();
    };
    const auto outdate = [this, runIfInFront] {
        m_isOutdated = true;
        runIfInFront();
    };
    connect(&navigation, &Navigation::auditRequested, this, [this] {
        m_ignored.clear();
        run();
    });
    connect(&navigation, &Navigation::changed, this, runIfInFront);
    connect(&contract, &ContractInUse::changed, this, outdate);
    connect(&model, &ModelInUse::changed, this, outdate);
}

void OpenAudit::run() {
    m_isOutdated = false;
    const auto onPartial = [self = QPointer(this), number = ++m_run](const std::shared_ptr<const Audit>& partial) {
        const auto show = [self, number, partial] {
            if (self && self->m_run == number && self->m_job.running())
                self->take(partial);
        };
        QMetaObject::invokeMethod(&JobTracker::instance(), show, Qt::QueuedConnection);
    };
    const auto work = [path = pathOfQs(m_navigation.auditedPath()), model = m_model.get(),
                       options = AuditOptions{m_ignored, m_contract.get(), onPartial}](const Control& control) {
        return Inspector(control).audit(path, options, model);
    };
    m_job.start(tr("Auditing %1").arg(shownNameOf(m_navigation.auditedPath())), work,
                [this](const std::shared_ptr<const Audit>& result) { take(result); });
    take(nullptr);
}

void OpenAudit::setIgnored(const IgnoredIds& ignored) {
    m_ignored = ignored;
    const auto work = [known = m_result, ignored](const Control&) {
        Audit audit = *known;
        audit.ignoredIds = ignored;
        audit.resolveFindings();
        return std::make_shared<const Audit>(std::move(audit));
    };
    m_job.start({}, work, [this](const std::shared_ptr<const Audit>& result) { take(result); });
}

void OpenAudit::take(const std::shared_ptr<const Audit>& result) {
    m_result = result ? freedInBackground(result) : nullptr;
    m_problem.clear();
    emit changed();
}

void OpenAudit::fail(const QString& cause) {
    m_problem = cause.isEmpty() ? tr("The audit was cancelled.") : cause;
    emit changed();
}

} // namespace ti::ui
