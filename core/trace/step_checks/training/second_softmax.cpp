#include "core/trace/step_checks/step_check.hpp"

#include <numbers>
#include <numeric>

namespace ti {
namespace {

/// Float16 rounds a sum by about this much.
constexpr double kSameProbability = 4e-3;

/// The scores of some items or pixels, with one row for each. The classes are on axis 1, or on the only axis.
std::vector<std::vector<double>> rowsOfScores(const Tensor& scores) {
    constexpr Index kMostRows = 64;
    const int axis = scores.rank() > 1 ? 1 : 0;
    Shape others = scores.shape;
    others[axis] = 1;
    std::vector<std::vector<double>> rows(std::min(elementCount(others), kMostRows));
    for (Index row = 0; row < std::ssize(rows); ++row) {
        Shape index = unravel(spread(row, std::ssize(rows), elementCount(others)), others);
        for (; index[axis] < scores.shape[axis]; ++index[axis])
            rows[row].push_back(scores.at(index));
    }
    return rows;
}

bool holdsProbabilities(const Step& step) {
    return step.values && step.values->rank() > 0 &&
           std::ranges::all_of(rowsOfScores(*step.values), [](const std::vector<double>& row) {
               return row.size() > 1 && std::ranges::min(row) >= 0 &&
                      std::abs(std::reduce(row.begin(), row.end()) - 1) < kSameProbability;
           });
}

bool isSoftmaxOf(const Step& before, const Step& after) {
    const auto follows = [](std::vector<double> given, const std::vector<double>& made) {
        for (double& value : given)
            value = std::exp(value);
        const double sum = std::reduce(given.begin(), given.end());
        return std::ranges::equal(given, made,
                                  [&](double a, double b) { return std::abs(a / sum - b) < kSameProbability * b; });
    };
    const auto given = rowsOfScores(before.values.value());
    const auto made = rowsOfScores(after.values.value());
    // Equal probabilities are their own softmax.
    const bool changes = std::ranges::max(given.front()) > (1 + 8 * kSameProbability) * std::ranges::max(made.front());
    return changes && std::ranges::equal(given, made, follows);
}

std::optional<Finding> findInLoss(const Step& step) {
    Finding finding{.id = FindingId::SoftmaxTwice, .basis = FindingBasis::Fact, .step = step.number};
    if (step.name == "binary_cross_entropy_with_logits" && step.loss->madeBy == "Sigmoid") {
        finding.title = "the sigmoid is applied twice";
        finding.evidence = {
            "the prediction comes out of a sigmoid, and this loss applies its own, so no score can get below 0.5."};
        finding.fix = {"Give the loss the logits: take the sigmoid out of the model."};
        return finding;
    }
    if ((step.name != "cross_entropy" && step.name != "nll_loss") || !holdsProbabilities(step))
        return std::nullopt;
    finding.title = "the loss is given probabilities";
    const auto classes = static_cast<double>(rowsOfScores(*step.values).front().size());
    finding.evidence = {step.name == "nll_loss" ? "they add up to 1, and nll_loss expects log-probabilities."
                                                : "they add up to 1, and cross-entropy applies a softmax of its own. "
                                                  "The loss starts near {start}, and can never fall below {floor}.",
                        {Fact::number("start", std::log(classes), 3),
                         Fact::number("floor", std::log(std::numbers::e + classes - 1) - 1, 3)}};
    finding.fix = {step.name == "nll_loss" ? "Use log_softmax in place of softmax."
                                           : "Give the loss the logits: take the softmax out of the model."};
    return finding;
}

std::optional<Finding> findInLine(const Trace& trace, const Step& step) {
    // If the line goes on to take the maximum, only its call shows the softmax.
    const bool callsSoftmax =
        !step.values && step.inputs.size() == 1 && step.callsAny({"softmax"}) && !step.callsAny({"log"});
    for (const Index number : holdsProbabilities(step) ? trace.ancestorsOf(step.number) : step.inputs) {
        const Step& earlier = trace.steps[number];
        const bool takesProbabilities =
            earlier.content == StepContent::Prediction && number != step.number && holdsProbabilities(earlier);
        if (takesProbabilities && (callsSoftmax || (holdsProbabilities(step) && isSoftmaxOf(earlier, step))))
            return Finding{.id = FindingId::SoftmaxTwice,
                           .basis = FindingBasis::Verified,
                           .title = "softmax is applied twice",
                           .evidence = {"the scores already add up to 1 after line {first_at}, so this flattens them.",
                                        {Fact::word("first_at", std::to_string(earlier.site.line))}},
                           .fix = {"Take this softmax out."},
                           .step = step.number};
    }
    return std::nullopt;
}

std::vector<Finding> findSoftmaxTwice(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        if (step.content != StepContent::Prediction || step.role == StepRole::Output)
            continue;
        if (const std::optional<Finding> finding = step.loss ? findInLoss(step) : findInLine(trace, step))
            findings.push_back(*finding);
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kSoftmaxTwice{.run = findSoftmaxTwice};

} // namespace ti
