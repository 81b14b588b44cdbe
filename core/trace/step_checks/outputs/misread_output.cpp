#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// An anchor's scores start after the four numbers of its box, or after its objectness.
bool startsAtScores(const IndexFacts& index) {
    return index.start == 4 || index.start == 5;
}

std::optional<Finding> findInUse(const Step& step, const Detections& head) {
    Finding finding{.id = FindingId::OutputMisread, .basis = FindingBasis::Fact, .step = step.number};
    if (step.detections && step.detections->isReshaped) {
        finding.title = "the detector's output was reshaped where it had to be transposed";
        finding.evidence = {"the array that this line reads has the output's memory under other sizes, so each row "
                            "mixes the numbers of many anchors."};
        finding.fix = {"Transpose the output before this line; do not reshape it."};
        return finding;
    }
    const auto wrong = std::ranges::find_if(
        step.indices, [&](const IndexFacts& index) { return index.axisLength == head.rows && startsAtScores(index); });
    if (wrong == step.indices.end())
        return std::nullopt;
    finding.title = "the detector's output is read along the wrong axis";
    finding.evidence = {"the output is {head}. This line takes position {start} of the axis with its {anchors}, and "
                        "the scores are on the other axis.",
                        {Fact::word("head", head.head), Fact::count("start", wrong->start),
                         Fact::count("anchors", head.rows, "anchor")}};
    finding.fix = {"Add or remove the transpose before this line, so that each anchor has a row."};
    return finding;
}

std::vector<Finding> findMisreadOutputs(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        const Detections* head =
            step.role == StepRole::Use && step.from ? trace.steps[*step.from].detections.get() : nullptr;
        if (const std::optional<Finding> finding =
                head != nullptr && head->hasRowForEachAnchor ? findInUse(step, *head) : std::nullopt)
            findings.push_back(*finding);
    }
    findings.resize(std::min<std::size_t>(findings.size(), 1)); // The later lines read the same array.
    return findings;
}

} // namespace

const StepChecks stepChecks::kOutputMisread{.run = findMisreadOutputs};

} // namespace ti
