#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/meaning/sample/list_names.hpp"
#include "core/rules/check_result.hpp"
#include "core/rules/sibling_tensors.hpp"
#include "core/rules/tensor_rules.hpp"

#include <set>

namespace ti {

/// What later rules rely on. A broken rule is reported once: it puts its aspect in doubt, and those that depend on
/// it are then unchecked rather than failed too.
enum class Aspect : std::uint8_t { Sizes, Axes, DType, Mask, Recipe };

/// One tensor on its way through its rules, and where they leave their results.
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
    /// What results call it: a member by its own entry, and any other tensor as the contract does.
    [[nodiscard]] const std::string& name() const { return isMember() ? m_entry : m_rules->name(); }
    [[nodiscard]] const Tensor& tensor() const { return m_tensor; }
    [[nodiscard]] const Control& control() const { return m_control; }
    /// Only while a rule runs.
    [[nodiscard]] SiblingTensors& siblings() const { return *m_siblings; }
    /// A contract runs unattended, so it fails only on evidence. An expectation is a question about this very
    /// tensor, so a device or recipe that it cannot be shown to have is a mismatch too.
    [[nodiscard]] bool demandsProof() const { return m_source == EvidenceSource::Expectation; }

    [[nodiscard]] bool trusts(Aspect aspect) const { return !m_doubts.contains(aspect); }
    void setTrust(Aspect aspect, bool trusted);
    /// Whether its values can be told apart by channel, and from padding.
    [[nodiscard]] bool hasSoundValues() const { return trusts(Aspect::Axes) && trusts(Aspect::Mask); }
    /// Why not, as the reason for an unchecked rule.
    [[nodiscard]] std::string whyValuesAreInDoubt() const;

    void stateOrder(ChannelOrder order) { m_statedOrder = order; }
    void setOverlay(MaskOverlay overlay) { m_overlay = std::move(overlay); }
    /// From here on, the padding in `masked`, which is NaN, is left out of `real`, `inspection` and `statistics`.
    void leaveOutPadding(Tensor masked);
    [[nodiscard]] const Tensor& real() const { return m_masked ? *m_masked : m_tensor; }
    /// For a contract it holds only what the rules have asked for.
    [[nodiscard]] const Inspection& inspection();
    [[nodiscard]] const Statistics& statistics();
    /// Over every element, masked ones too.
    [[nodiscard]] const Statistics& unmaskedStatistics();
    /// A tensor of this one's shape, with its axes in the order that `inspection` has.
    [[nodiscard]] InterpretedTensor asImages(const Tensor& tensor) const;

    /// These record a result for the rule that is running. `judge` returns `holds`.
    bool judge(bool holds, Mismatch mismatch, Action fix = {});
    void skip(std::string expected, std::string why);
    /// Says that the index of the last result is one into another tensor.
    void pointAt(const CheckedTensor& other);
    /// Says that the last result is about the whole list that this is a member of.
    void speakForList();

    /// On all the entries that one tensor of a contract stands for.
    static void run(std::span<CheckedTensor> members, const RulePtr& rule, SiblingTensors& siblings);
    [[nodiscard]] const std::vector<Finding>& findings() const { return m_findings; }
    [[nodiscard]] const Coverage& coverage() const { return m_coverage; }
    /// Adds its results, the figures of its images and its mask.
    void addTo(CheckResult& result);

private:
    void record(CheckStatus status, std::string expected, std::string reason = {});
    [[nodiscard]] bool lastCheckFailed() const { return m_coverage.records.back().status == CheckStatus::Failed; }
    [[nodiscard]] InterpretedTensor interpreted() const;
    /// For the first failure, if its rule has one and it costs little.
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
