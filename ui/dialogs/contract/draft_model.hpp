#pragma once

#include "core/inspector/inspector.hpp"
#include "ui/jobs/job.hpp"
#include "ui/scenes/tone.hpp"

#include <map>

namespace ti::ui {

/// A contract while it is being edited, with the result of each rule on one sample.
class DraftModel : public QObject {
    Q_OBJECT
public:
    struct Result {
        Tone tone = Tone::Neutral;
        QString text;
    };

    /// `sample` may be null. `order` is its main tensor's stated channel order.
    DraftModel(const Contract& contract, SamplePtr sample, ChannelOrder order);

    [[nodiscard]] QStringList names() const;
    /// Returns the rule in the form of `Rule::text`, or an empty string if it is not set.
    [[nodiscard]] QString text(int tensor, RuleKey key) const;
    [[nodiscard]] Result resultOf(int tensor, RuleKey key) const;
    /// Returns the result of the whole contract, or the reason why the draft is not valid.
    [[nodiscard]] Result summary() const;
    /// Returns null while the draft is not valid.
    [[nodiscard]] const std::shared_ptr<const Contract>& contract() const { return m_contract; }

    void setText(int tensor, RuleKey key, const QString& text);
    void rename(int tensor, const QString& name);
    void addTensor();
    void removeTensor(int tensor);

signals:
    void resultsChanged();

private:
    struct Draft {
        std::string name;
        std::map<RuleKey, std::string> texts;
        std::map<RuleKey, QString> problems;
    };

    [[nodiscard]] TensorRules parse(Draft& draft);
    void evaluate();

    std::vector<Draft> m_drafts;
    SamplePtr m_sample;
    ChannelOrder m_order;
    std::shared_ptr<const Contract> m_contract;
    QString m_problem;
    std::optional<CheckResult> m_check;
    Job m_job{Job::Pool::General, [this](const QString& cause) {
                  m_check = CheckResult{.reason = cause.isEmpty() ? "The check was cancelled." : cause.toStdString()};
                  emit resultsChanged();
              }};
};

} // namespace ti::ui
