#include "core/rules/checked_tensor.hpp"

#include "core/diagnose/inspect.hpp"
#include "core/meaning/arrange.hpp"
#include "core/rules/keys/axes_rule.hpp"
#include "core/rules/keys/recipe_rule.hpp"

namespace ti {

CheckedTensor::CheckedTensor(const TensorRules& rules, std::string entry, std::optional<ListPlace> place, Tensor tensor,
                             Control control)
    : m_rules(&rules), m_entry(std::move(entry)), m_place(std::move(place)), m_tensor(std::move(tensor)),
      m_control(std::move(control)) {}

CheckedTensor::CheckedTensor(const TensorRules& rules, const Inspection& inspection, bool demandsProof)
    : m_rules(&rules), m_tensor(inspection.tensor), m_given(&inspection), m_demandsProof(demandsProof) {}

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
            rule->addQuestions(checkScope);
        m_inspection = inspect(interpreted(), {.checkScope = checkScope}, m_control);
    }
    return *m_inspection;
}

const Statistics& CheckedTensor::statistics() {
    return m_masked ? inspection().statistics : unmaskedStatistics();
}

const Statistics& CheckedTensor::unmaskedStatistics() {
    const bool isInspected =
        m_given != nullptr || m_inspection || (hasSoundValues() && rules().any(&RuleMethods::diagnoses));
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
    // Inferred from the stored values, since NaN for padding could tip the balance.
    return InterpretedTensor::of(tensor, {.layout = inferAxes(m_tensor).value.layout()});
}

bool CheckedTensor::judge(bool holds, Mismatch mismatch) {
    record(holds ? Outcome::Pass : Outcome::Fail, std::move(mismatch));
    return holds;
}

void CheckedTensor::skip(std::string expected, std::string why) {
    record(Outcome::Unchecked, {.expected = std::move(expected), .note = std::move(why)});
}

void CheckedTensor::record(Outcome outcome, Mismatch mismatch) {
    mismatch.key = nameOf(m_running->key());
    mismatch.tensor = name();
    m_results.push_back({std::move(mismatch), outcome, m_entry, m_running, rules().name()});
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
    // Ids and boxes are inspected in well under a millisecond. Images that no rule has looked at are not worth it.
    constexpr Index kMostInspectedAnew = 1 << 16;
    const auto failed = std::ranges::find(m_results, Outcome::Fail, &RuleResult::outcome);
    if (failed == m_results.end() || !failed->fix.text.empty())
        return;
    // Code has to suit the tensor as it is stored, which a masked or rearranged one is not.
    const auto* named = rules().find<AxesRule>();
    const bool asStored = !m_masked && (named == nullptr || named->axes().layout() != Layout::None);
    std::optional<Action> fix;
    if (m_inspection && asStored)
        fix = failed->rule->fix(inspect(interpreted(), {}, m_control), *failed);
    else if (m_tensor.size() <= kMostInspectedAnew)
        fix = failed->rule->fix(inspect(InterpretedTensor::of(m_tensor), {}, m_control), *failed);
    failed->fix = fix.value_or(Action{});
}

void CheckedTensor::addTo(CheckResult& result) {
    addFix();
    result.rules.insert(result.rules.end(), m_results.begin(), m_results.end());
    if (m_overlay)
        result.masks.push_back(*m_overlay);
    if (!hasSoundValues() || rules().any(&RuleMethods::marksIds))
        return;
    const Layout layout = m_inspection ? m_inspection->layout() : asImages(m_tensor).layout();
    if (layout == Layout::None)
        return;
    const Statistics& figures = statistics();
    if (std::ssize(figures.channels) <= kMostColourChannels && figures.all.count > 0)
        result.figures.push_back({name(), figures.channels, m_tensor.dtype() == DType::UInt8});
}

} // namespace ti
