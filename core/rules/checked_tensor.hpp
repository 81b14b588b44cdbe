#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/meaning/sample/list_names.hpp"
#include "core/rules/check_result.hpp"
#include "core/rules/sibling_tensors.hpp"
#include "core/rules/tensor_rules.hpp"

#include <set>

namespace ti {

/// What later rules rely on. A broken rule marks its aspect as untrusted, and the rules that depend on that aspect are
/// skipped instead of failing too, so each mistake is reported once.
enum class Aspect : std::uint8_t { Sizes, Axes, DType, Mask, Recipe };

/// One tensor while it is checked against its rules, with their results.
class CheckedTensor {
public:
    /// A tensor of a contract, which is scanned and diagnosed only if a rule asks.
    CheckedTensor(const TensorRules& rules, std::string entry, std::optional<ListPlace> place, Tensor tensor,
                  Control control);
    /// An inspected tensor, for an expectation or a model.
    CheckedTensor(const TensorRules& rules, const Inspection& inspection, EvidenceSource source);

    [[nodiscard]] const TensorRules& rules() const { return *m_rules; }
    [[nodiscard]] const std::string& entry() const { return m_entry; }
    [[nodiscard]] const std::optional<ListPlace>& place() const { return m_place; }
    /// Whether its rules are those of a list's pattern.
    [[nodiscard]] bool isMember() const {
        return m_place && (m_place->pattern == m_rules->name() || m_place->pattern == m_rules->name() + ".*");
    }
    /// The name in results: the entry's name for a member of a list, and otherwise the name in the contract.
    [[nodiscard]] const std::string& name() const { return isMember() ? m_entry : m_rules->name(); }
    [[nodiscard]] const Tensor& tensor() const { return m_tensor; }
    [[nodiscard]] const Control& control() const { return m_control; }
    /// Only while a rule runs.
    [[nodiscard]] SiblingTensors& siblings() const { return *m_siblings; }
    /// A contract runs unattended, so it fails only on evidence. An expectation asks about this one tensor, so a device
    /// or recipe that cannot be confirmed is a mismatch too.
    [[nodiscard]] bool demandsProof() const { return m_source == EvidenceSource::Expectation; }

    [[nodiscard]] bool trusts(Aspect aspect) const { return !m_doubts.contains(aspect); }
    void setTrust(Aspect aspect, bool trusted);
    /// Whether it is known which channel each value belongs to, and which values are padding.
    [[nodiscard]] bool hasTrustedValues() const { return trusts(Aspect::Axes) && trusts(Aspect::Mask); }
    /// The reason to give for a rule that is skipped because the values are not trusted.
    [[nodiscard]] std::string whyValuesAreInDoubt() const;

    void stateOrder(ChannelOrder order) { m_statedOrder = order; }
    void setOverlay(MaskOverlay overlay) { m_overlay = std::move(overlay); }
    /// From here on, the padding in `masked`, which is NaN, is left out of `real`, `inspection` and `statistics`.
    void leaveOutPadding(Tensor masked);
    [[nodiscard]] const Tensor& real() const { return m_masked ? *m_masked : m_tensor; }
    /// For a contract, the inspection holds only what the rules need.
    [[nodiscard]] const Inspection& inspection();
    [[nodiscard]] const Statistics& statistics();
    /// Over every element, masked ones too.
    [[nodiscard]] const Statistics& unmaskedStatistics();
    /// Interprets a tensor of this one's shape with the same axis order as `inspection`.
    [[nodiscard]] InterpretedTensor asImages(const Tensor& tensor) const;

    /// These record a result for the rule that is running. `judge` returns `holds`.
    bool judge(bool holds, Mismatch mismatch, Action fix = {});
    void skip(std::string expected, std::string why);
    /// Marks the index of the last result as an index into `other`.
    void pointAt(const CheckedTensor& other);
    /// Marks the last result as being about the whole list that this tensor belongs to.
    void attributeToList();

    /// Runs the rule on all the entries that one tensor of a contract refers to.
    static void run(std::span<CheckedTensor> members, const RulePtr& rule, SiblingTensors& siblings);
    [[nodiscard]] const std::vector<Finding>& findings() const { return m_findings; }
    [[nodiscard]] const Coverage& coverage() const { return m_coverage; }
    /// Adds this tensor's results, channel statistics and mask.
    void addTo(CheckResult& result);

private:
    void record(CheckStatus status, std::string expected, std::string reason = {});
    [[nodiscard]] bool lastCheckFailed() const { return m_coverage.records.back().status == CheckStatus::Failed; }
    [[nodiscard]] InterpretedTensor interpreted() const;
    /// Adds a fix to the first failure, if its rule has one that is cheap to compute.
    void addFix();

    const TensorRules* m_rules;
    std::string m_entry;
    std::optional<ListPlace> m_place;
    Tensor m_tensor;
    Control m_control;
    SiblingTensors* m_siblings = nullptr;
    ChannelOrder m_statedOrder = ChannelOrder::Unknown;
    std::set<Aspect> m_doubts;
    std::optional<Tensor> m_masked;
    std::optional<MaskOverlay> m_overlay;
    const Inspection* m_given = nullptr;
    EvidenceSource m_source = EvidenceSource::Contract;
    std::optional<Inspection> m_inspection;
    std::optional<Statistics> m_unmasked;
    RulePtr m_running;
    std::vector<Finding> m_findings;
    Coverage m_coverage;
};

} // namespace ti
