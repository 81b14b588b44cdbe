#include "core/diagnose/detector.hpp"
#include "core/meaning/kinds/kind_guess.hpp"

#include <numeric>
#include <set>

namespace ti {
namespace {

/// What a softmax was given, if that added up to 1. The logarithms give it up to a constant, which the sum fixes.
std::vector<double> beforeSoftmax(std::span<const double> scores) {
    std::vector<double> given;
    std::ranges::transform(scores, std::back_inserter(given), [](double score) { return std::log(score); });
    const double shift = (1 - std::reduce(given.begin(), given.end())) / static_cast<double>(given.size());
    for (double& value : given)
        value += shift;
    return given;
}

/// A model's probabilities favour a few classes, so most lie far below their mean and some are nearly 0. The small
/// logits of a weak or untrained head lie evenly around theirs.
bool favoursFewClasses(std::vector<double> probabilities, double rounding) {
    const auto middle = probabilities.begin() + (std::ssize(probabilities) - 1) / 2;
    std::ranges::nth_element(probabilities, middle);
    const double mean = 1 / static_cast<double>(probabilities.size());
    return *middle < mean / 2 && std::ranges::min(probabilities) < mean / 5 &&
           std::ranges::max(probabilities) > mean + 4 * rounding;
}

void detectSoftmaxTwice(TensorCase& whole) {
    constexpr Index kMostRows = 64;
    // Fewer free numbers than the first could be so by chance. From the second on, they are proof.
    constexpr Index kFewestToSuspect = 4;
    constexpr Index kFewestToProve = 32;
    const Tensor& tensor = whole.inspection.tensor;
    const Moments& all = whole.inspection.statistics.all;
    // The exponentials of numbers from 0 to 1 differ by a factor of e at most, and the rest allows for rounding.
    const bool areNearlyEven = all.min > 0 && all.max < 3 * all.min;
    if (!isFloat(tensor.dtype()) || tensor.rank() == 0 || tensor.rank() > 2 || !areNearlyEven)
        return;
    const Index classes = tensor.shape.back();
    const std::vector<double> scores =
        (tensor.rank() > 1 ? tensor.rows(0, std::min(tensor.shape[0], kMostRows)) : tensor).values();
    const Index rows = std::ssize(scores) / classes;
    if (rows * (classes - 1) < kFewestToSuspect || !areProbabilities(scores, classes))
        return;
    // A relative error in a score is an absolute error in its logarithm.
    const double rounding = 8 * spacingAt(sizeOf(tensor.dtype()) > 2 ? DType::Float32 : tensor.dtype(), 1);
    Index decisive = 0;
    double best = 0;
    for (Index row = 0; row < rows; ++row) {
        const std::vector<double> given = beforeSoftmax(std::span(scores).subspan(row * classes, classes));
        if (std::ranges::min(given) < -rounding)
            return;
        decisive += favoursFewClasses(given, rounding) ? 1 : 0;
        best = std::max(best, std::ranges::max(given));
    }
    if (2 * decisive < rows)
        return;
    const std::set<double> distinct(scores.begin(), scores.end());
    // Of two classes only a narrow range of one score is left, in which a weak classifier can happen to stay.
    const bool isProven = classes > 2 && std::ssize(distinct) - rows >= kFewestToProve;
    whole.report(
        {.id = FindingId::SoftmaxTwice,
         .basis = isProven ? FindingBasis::Verified : FindingBasis::Inferred,
         .title = isProven ? "the scores went through softmax twice" : "the scores may have gone through softmax twice",
         .evidence = {"the best score is only {best}. Undoing one softmax gives probabilities again, the best of which "
                      "is {before}.",
                      {Fact::number("best", std::ranges::max(scores), 3), Fact::number("before", best, 3)}},
         .fix = Action::advice("Remove the second softmax; the model already ends in one.",
                               "The order of the classes is still right, but no threshold on the scores is.")});
}

} // namespace

const Detectors detectors::kSoftmaxTwice{
    .tensor = TensorDetector{TensorScope::Values, {Kind::Scores, Kind::Map, Kind::Other}, detectSoftmaxTwice}};

} // namespace ti
