#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/ops/storage/move_to.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/learn/example.hpp"

namespace ti {
namespace {

/// "cuda" matches "cuda:0", and JAX's "gpu" is "cuda".
bool deviceMatches(std::string_view expected, std::string_view actual) {
    const auto canonical = [](std::string_view name) {
        const std::string device = lowered(name);
        return device.starts_with("gpu") ? "cuda" + device.substr(3) : device;
    };
    const std::string wanted = canonical(expected);
    const std::string found = canonical(actual);
    return found == wanted || found.starts_with(wanted + ":");
}

class DeviceRule : public Rule {
public:
    explicit DeviceRule(std::string device) : Rule(RuleKey::Device), m_device(std::move(device)) {}

    [[nodiscard]] std::string text() const override { return m_device; }

    void check(CheckedTensor& subject) const override {
        constexpr const char* kUnrecorded = "the file does not record a device";
        if (const std::optional<std::string>& device = subject.tensor().device)
            subject.judge(deviceMatches(m_device, *device), {.expected = m_device, .got = *device});
        else if (subject.demandsProof())
            subject.judge(deviceMatches(m_device, "unknown"),
                          {.expected = m_device, .got = "unknown", .note = kUnrecorded});
        else
            subject.skip(m_device, kUnrecorded);
    }

    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override {
        Plan plan(inspection);
        if (inspection.tensor.device)
            plan.add(op::MoveTo{mismatch.expected != "cpu"});
        return plan.actionToMatch(mismatch);
    }

private:
    std::string m_device;
};

RulePtr deviceFromText(std::string_view text) {
    return std::make_shared<DeviceRule>(printable(lowered(text)));
}

/// A tensor with no device rule must be on the same device as the other tensors.
class SameDeviceRule : public Rule {
public:
    SameDeviceRule() : Rule(RuleKey::Device) {}

    [[nodiscard]] std::string text() const override { return "that of the others"; }

    void check(CheckedTensor& subject) const override {
        const std::optional<std::string>& own = subject.tensor().device;
        if (!own)
            return;
        const CheckedTensor& leader = *subject.siblings().deviceLeader();
        const std::string device = leader.tensor().device.value_or("");
        const Rule* stated = leader.rules().find(RuleKey::Device);
        // A reference tensor that is itself on the wrong device is not compared with.
        if (device != *own && (stated == nullptr || deviceMatches(stated->text(), device)))
            subject.judge(false, {.expected = device, .got = *own, .note = "where " + leader.name() + " is"});
    }
};

RulePtr impliedDevice() {
    return std::make_shared<SameDeviceRule>();
}

RulePtr learnDevice(const Example& example) {
    const std::optional<std::string>& device = example.inspection.tensor.device;
    // The GPU's index is left out, since it varies from batch to batch.
    return device ? deviceFromText(device->substr(0, device->find(':'))) : nullptr;
}

} // namespace

const RuleMethods rules::kDevice{.hint = "cpu or cuda",
                                 .schema = R"({"type": "string", "examples": ["cpu", "cuda"]})",
                                 .fromText = deviceFromText,
                                 .implied = impliedDevice,
                                 .learn = learnDevice};

} // namespace ti
