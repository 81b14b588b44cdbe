#include "core/base/english.hpp"
#include "core/model/checks/model_case.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/rules/broken_rule.hpp"
#include "core/rules/expectations.hpp"

namespace ti {
namespace {

void reportOtherForm(Finding broken, ModelCase& subject) {
    const Mismatch& mismatch = broken.mismatch.value();
    broken.id = FindingId::ModelForm;
    broken.title = fmt::format("the {} is not what the model takes", nameOf(mismatch.rule));
    broken.evidence = Evidence::ofText(fmt::format("It takes {}, and this is {}.", mismatch.expected, mismatch.got));
    subject.findings.push_back(std::move(broken));
}

void checkShapeAndDType(ModelCase& subject) {
    const Model& model = subject.model;
    for (const RulePtr& rule : formRulesOf(model))
        if (rule->key() == RuleKey::Sizes || rule->key() == RuleKey::DType) // The other rules need a whole contract.
            for (Finding& broken : checkRule(rule, subject.inspection, EvidenceSource::Model, subject.coverage))
                reportOtherForm(std::move(broken), subject);

    // Bare weights declare no shape, but their first layer shows the number of channels.
    const Index channels = subject.inspection.view.channels();
    if (model.input || model.channels.value_or(channels) == channels)
        return;
    const Mismatch mismatch{.expected = counted(model.channels.value(), "channel"),
                            .got = counted(channels, "channel"),
                            .rule = Check::Sizes};
    reportOtherForm(brokenRule(mismatch, "", EvidenceSource::Model), subject);
}

} // namespace

ModelCheck* const modelChecks::kModelForm = checkShapeAndDType;

} // namespace ti
