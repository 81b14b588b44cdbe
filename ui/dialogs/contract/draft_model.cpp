#include "ui/dialogs/contract/draft_model.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/rules/file/contract_file.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"

namespace ti::ui {

DraftModel::DraftModel(const Contract& contract, SamplePtr sample, ChannelOrder order)
    : m_sample(std::move(sample)), m_order(order) {
    for (const TensorRules& rules : contract.tensors) {
        Draft& draft = m_drafts.emplace_back(Draft{rules.name()});
        for (const RulePtr& rule : rules.all())
            draft.texts[rule->key()] = rule->text();
    }
    evaluate();
}

QStringList DraftModel::names() const {
    QStringList names;
    for (const Draft& draft : m_drafts)
        names << qs(draft.name);
    return names;
}

QString DraftModel::text(int tensor, RuleKey key) const {
    const auto found = m_drafts[tensor].texts.find(key);
    return found == m_drafts[tensor].texts.end() ? QString() : qs(found->second);
}

DraftModel::Result DraftModel::resultOf(int tensor, RuleKey key) const {
    const Draft& draft = m_drafts[tensor];
    if (draft.problems.contains(key))
        return {Tone::Suspect, draft.problems.at(key)};
    if (!m_check)
        return {};
    for (const Finding& broken : m_check->findings)
        if (const Mismatch& mismatch = broken.mismatch.value();
            mismatch.nameInContract == draft.name && mismatch.rule == checkOf(key))
            return {Tone::Fault, tr("Fails: got %1").arg(qs(mismatch.got))};
    Result result;
    for (const CheckRecord& record : m_check->coverage.records) {
        if (record.nameInContract != draft.name || record.check != checkOf(key))
            continue;
        if (record.status == CheckStatus::Skipped)
            return {Tone::Unchecked, tr("Not checked: %1").arg(qs(record.reason))};
        result = {Tone::Good, tr("Passes")};
    }
    return result;
}

DraftModel::Result DraftModel::summary() const {
    if (!m_contract)
        return {Tone::Suspect, tr("Not a contract yet: %1").arg(m_problem)};
    if (!m_sample)
        return {Tone::Neutral, tr("Open a tensor to see each rule's result here.")};
    if (!m_check)
        return {Tone::Neutral, tr("Checking...")};
    if (!m_check->reason.empty())
        return {Tone::Fault, qs(m_check->reason)};
    const QString name = shownNameOf(qs(m_sample->source().name()));
    for (const Finding& broken : m_check->findings)
        if (broken.mismatch.value().rule == Check::Missing)
            return {Tone::Fault, tr("%1 has no tensor named %2.").arg(name, qs(broken.tensor))};
    if (const Index failing = std::ssize(m_check->findings); failing > 0)
        return {Tone::Fault, tr("%1 fails %2.").arg(name, qs(counted(failing, "rule")))};
    return {Tone::Good, tr("%1 meets this contract.").arg(name)};
}

void DraftModel::setText(int tensor, RuleKey key, const QString& text) {
    m_drafts[tensor].texts[key] = text.trimmed().toStdString();
    evaluate();
}

void DraftModel::rename(int tensor, const QString& name) {
    m_drafts[tensor].name = name.trimmed().isEmpty() ? "input" : name.trimmed().toStdString();
    evaluate();
}

void DraftModel::addTensor() {
    m_drafts.push_back({"tensor" + std::to_string(m_drafts.size())});
    evaluate();
}

void DraftModel::removeTensor(int tensor) {
    m_drafts.erase(m_drafts.begin() + tensor);
    evaluate();
}

TensorRules DraftModel::parse(Draft& draft) {
    TensorRules rules(draft.name);
    draft.problems.clear();
    for (const auto& [key, text] : draft.texts) {
        try {
            if (!text.empty())
                rules.set(parseRule(key, text));
        } catch (const InputError& error) {
            draft.problems[key] = qs(capitalized(error.what()));
            m_problem = tr("the rule '%1' of %2 cannot be read.").arg(qs(nameOf(key)), qs(draft.name));
        }
    }
    return rules;
}

void DraftModel::evaluate() {
    m_job.stop();
    m_problem.clear();
    m_contract.reset();
    Contract readable;
    for (Draft& draft : m_drafts)
        readable.tensors.push_back(parse(draft));
    try {
        // Through the file's own reader, so that what is accepted here can be opened again.
        const auto settled = std::make_shared<const Contract>(parseContract(contractJson(readable)));
        m_contract = m_problem.isEmpty() ? settled : nullptr;
        const auto work = [settled, sample = m_sample, order = m_order](const Control& control) {
            return Inspector(control).check(*sample, *settled, order);
        };
        if (m_sample)
            m_job.start(tr("Checking the rules"), work, [this](const CheckResult& check) {
                m_check = check;
                emit resultsChanged();
            });
    } catch (const InputError& error) {
        m_problem = qs(error.what());
        m_check.reset();
    }
    emit resultsChanged();
}

} // namespace ti::ui
