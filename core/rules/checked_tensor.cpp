#include "core/rules/checked_tensor.hpp"

#include "core/diagnose/inspect.hpp"
#include "core/meaning/arrange.hpp"
#include "core/rules/broken_rule.hpp"
#include "core/rules/keys/axes_rule.hpp"
#include "core/rules/keys/recipe_rule.hpp"

namespace ti {

CheckedTensor::CheckedTensor(const TensorRules& rules, std::string entry, std::optional<ListPlace> place, Tensor tensor,
                             Control control)
    : m_rules(&rules), m_entry(std::move(entry)), m_place(std::move(place)), m_tensor(std::move(tensor)),
      m_control(std::move(control)) {}

CheckedTensor::CheckedTensor(const TensorRules& rules, const Inspection& inspection, EvidenceSource source)
    : m_rules(&rules), m_tensor(inspection.tensor), m_given(&inspection), m_source(source) {}

void CheckedTensor::setTrust(Aspect aspect, bool trusted) {
    if (trusted)
        m_doubts.erase(aspect);
    else
        m_doubts.insert(aspect);
}

std::string CheckedTensor::whyValuesAreInDoubt() const {
    if (!trusts(Aspect::Axes))
        return "its shape or axes are wrong";
    return trusts(Aspect::Mask) ? "its recipe or dtype is wrong" : "its mask is wrong or could not be checked";
}

void CheckedTensor::leaveOutPadding(Tensor masked) {
    if (m_inspection && !m_masked)
        m_unmasked = m_inspection->statistics;
    m_inspection.reset();
    m_masked = std::move(masked);
}

InterpretedTensor CheckedTensor::interpreted() const {
    InterpretedTensor images = asImages(real());
    if (m_statedOrder != ChannelOrder::Unknown)
        images = InterpretedTensor::of(images.tensor, {.layout = images.layout(), .order = m_statedOrder});
    if (const auto* rule = rules().find<RecipeRule>())
        images.choices.recipe = rule->recipe().scaling;
    return images;
}

const Inspection& CheckedTensor::inspection() {
    if (m_given != nullptr)
        return *m_given;
    if (!m_inspection) {
        CheckScope checkScope;
        for (const RulePtr& rule : rules().all())
            rule->extendCheckScope(checkScope);
        m_inspection = inspect(interpreted(), {.checkScope = checkScope}, m_control);
    }
    return *m_inspection;
}

const Statistics& CheckedTensor::statistics() {
    return m_masked ? inspection().statistics : unmaskedStatistics();
}

const Statistics& CheckedTensor::unmaskedStatistics() {
    const bool isInspected =
        m_given != nullptr || m_inspection || (hasTrustedValues() && rules().any(&RuleMethods::diagnoses));
    if (isInspected && !m_masked)
        return inspection().statistics;
    if (!m_unmasked) {
        const InterpretedTensor images = asImages(m_tensor);
        m_unmasked = scan(viewOf(images.tensor, images.axes()), m_control);
    }
    return *m_unmasked;
}

InterpretedTensor CheckedTensor::asImages(const Tensor& tensor) const {
    const auto* named = rules().find<AxesRule>();
    if (named != nullptr && trusts(Aspect::Axes) && named->axes().rank() == tensor.rank())
        return arrangedBy(named->axes(), tensor);
    // The layout is inferred from the stored values, since NaN in place of padding could change the result.
    return InterpretedTensor::of(tensor, {.layout = inferAxes(m_tensor).value.layout()});
}

bool CheckedTensor::judge(bool holds, Mismatch mismatch, Action fix) {
    record(holds ? CheckStatus::Passed : CheckStatus::Failed, mismatch.expected);
    if (holds)
        return true;
    mismatch.rule = checkOf(m_running->key());
    mismatch.nameInContract = rules().name();
    mismatch.entry = m_entry;
    m_findings.push_back(brokenRule(std::move(mismatch), name(), m_source));
    m_findings.back().fix = std::move(fix);
    return false;
}

void CheckedTensor::skip(std::string expected, std::string why) {
    record(CheckStatus::Skipped, std::move(expected), std::move(why));
}

void CheckedTensor::pointAt(const CheckedTensor& other) {
    m_coverage.records.back().entry = other.m_entry;
    if (lastCheckFailed())
        m_findings.back().mismatch.value().entry = other.m_entry;
}

void CheckedTensor::attributeToList() {
    m_coverage.records.back().tensor = m_rules->name();
    if (lastCheckFailed())
        m_findings.back().tensor = m_rules->name();
}

void CheckedTensor::record(CheckStatus status, std::string expected, std::string reason) {
    m_coverage.records.push_back({.check = checkOf(m_running->key()),
                                  .status = status,
                                  .source = m_source,
                                  .reason = std::move(reason),
                                  .expected = std::move(expected),
                                  .tensor = name(),
                                  .nameInContract = rules().name(),
                                  .entry = m_entry});
}

void CheckedTensor::run(std::span<CheckedTensor> members, const RulePtr& rule, SiblingTensors& siblings) {
    for (CheckedTensor& member : members) {
        member.m_siblings = &siblings;
        member.m_running = rule;
    }
    members.front().m_control.throwIfCancelled();
    rule->checkList(members);
}

void CheckedTensor::addFix() {
    // Ids and boxes are inspected in well under a millisecond. Images that no rule has inspected would cost too much.
    constexpr Index kMostInspectedAnew = 1 << 16;
    if (m_findings.empty() || !m_findings.front().fix.text.empty())
        return;
    Finding& first = m_findings.front();
    const Mismatch& mismatch = first.mismatch.value();
    const Rule* rule = rules().find(ruleKeyOf(mismatch.rule).value());
    if (rule == nullptr) // The contract only implies it.
        return;
    // A fix has to apply to the tensor as stored, so the inspection of a masked or rearranged copy cannot be used.
    const auto* named = rules().find<AxesRule>();
    const bool asStored = !m_masked && (named == nullptr || named->axes().layout() != Layout::None);
    std::optional<Action> fix;
    if (m_inspection && asStored)
        fix = rule->fix(inspect(interpreted(), {}, m_control), mismatch);
    else if (m_tensor.size() <= kMostInspectedAnew)
        fix = rule->fix(inspect(InterpretedTensor::of(m_tensor), {}, m_control), mismatch);
    first.fix = fix.value_or(Action{});
}

void CheckedTensor::addTo(CheckResult& result) {
    addFix();
    std::ranges::copy(m_findings, std::back_inserter(result.findings));
    std::ranges::copy(m_coverage.records, std::back_inserter(result.coverage.records));
    if (m_overlay)
        result.masks.push_back(*m_overlay);
    if (!hasTrustedValues() || rules().any(&RuleMethods::marksIds))
        return;
    const Layout layout = m_inspection ? m_inspection->layout() : asImages(m_tensor).layout();
    if (layout == Layout::None)
        return;
    const Statistics& stats = statistics();
    if (std::ssize(stats.channels) <= kMostColourChannels && stats.all.count > 0)
        result.stats.push_back({name(), stats.channels, m_tensor.dtype() == DType::UInt8});
}

} // namespace ti
