#pragma once

#include "ui/state/contract_in_use.hpp"
#include "ui/state/navigation.hpp"

namespace ti::ui {

/// The audit of the dataset that `Navigation` names. It runs again once its page is in front with another contract or
/// model.
class OpenAudit : public QObject {
    Q_OBJECT
public:
    OpenAudit(const Navigation& navigation, const ContractInUse& contract, const ModelInUse& model);

    /// Null until the labels have been read. It is not complete while the audit runs, or if that was cancelled.
    [[nodiscard]] const std::shared_ptr<const Audit>& result() const { return m_result; }
    [[nodiscard]] bool isComplete() const { return m_result && m_result->isComplete; }
    [[nodiscard]] const QString& problem() const { return m_problem; }
    [[nodiscard]] const IgnoredIds& ignored() const { return m_ignored; }

    void run();
    /// The audit must be complete.
    void setIgnored(const IgnoredIds& ignored);

    /// The label of the finding that the page shows, or empty.
    std::string shownFinding;

signals:
    void changed();

private:
    void take(const std::shared_ptr<const Audit>& result);
    void fail(const QString& cause);

    const Navigation& m_navigation;
    const ContractInUse& m_contract;
    const ModelInUse& m_model;
    bool m_isOutdated = false;
    int m_run = 0;
    IgnoredIds m_ignored;
    std::shared_ptr<const Audit> m_result;
    QString m_problem;
    Job m_job{Job::Pool::General, [this](const QString& cause) { fail(cause); }};
};

} // namespace ti::ui
