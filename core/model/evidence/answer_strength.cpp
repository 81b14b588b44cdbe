#include "core/model/evidence/answer_strength.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/model/run/photos.hpp"
#include "core/model/run/prediction.hpp"

#include <set>

namespace ti {
namespace {

/// A classifier with fewer classes may rightly give all the photos the same one.
constexpr Index kFewestClasses = 100;

Prediction answerTo(const ImageView& image, Family family, Runner& runner, const Control& control) {
    const Tensor input = runner.form().holding(scaledBy(commonestOf(family).scaling, image));
    return Prediction::of(runner.run(input, Watched::Outputs, control.silent()), input, runner.form(), false);
}

bool hasTellingScores(const Prediction& answer) {
    return answer.detections || (answer.isClassifier && answer.outputs[0].size() >= kFewestClasses);
}

double strengthOf(const std::vector<Prediction>& answers) {
    // On photos, a few anchors in a hundred see an object.
    constexpr double kFloodedShare = 0.2;
    double best = 0;
    std::set<Index> bestClasses;
    for (const Prediction& answer : answers) {
        if (const DetectionsPtr& found = answer.detections) {
            if (found->hasRowForEachAnchor && found->busyShare > kFloodedShare)
                return 0;
            best = std::max(best, found->bestScore);
        } else if (!answer.classes.empty()) {
            best = std::max(best, answer.classes[0].score);
            bestClasses.insert(answer.classes[0].id);
        }
    }
    const bool ignoresPhoto = !bestClasses.empty() && 2 * bestClasses.size() < answers.size();
    return ignoresPhoto ? 0 : best;
}

} // namespace

std::optional<AnswerStrength> AnswerStrength::of(Runner& runner, std::span<const ImageView> images, ChannelOrder order,
                                                 const Control& control) {
    const Prediction first = answerTo(inOrder(order, images[0]), Family::Unit, runner, control);
    if (!hasTellingScores(first))
        return std::nullopt;
    AnswerStrength strength;
    if (first.detections) {
        strength.head = first.detections->head;
        strength.usualOfHead = first.detections->usualInput;
    }
    for (const Family family : kListedFamilies) {
        std::vector<Prediction> answers;
        for (const ImageView& image : images) {
            control.checkpoint(std::ssize(strength.scores) * std::ssize(images) + std::ssize(answers),
                               std::ssize(kListedFamilies) * std::ssize(images));
            answers.push_back(answerTo(inOrder(order, image), family, runner, control));
            answers.back().outputs.clear();
        }
        strength.scores.push_back(strengthOf(answers));
    }
    if (strength.collapsesUnder(strength.usualOfHead))
        strength.usualOfHead = Family::Unknown;
    return strength;
}

bool AnswerStrength::collapsesUnder(Family family) const {
    // The photos must show something that the model knows.
    constexpr double kLeastHealthyScore = 0.5;
    constexpr double kMostCollapsedShare = 0.2;
    const auto at = static_cast<std::size_t>(family);
    if (at >= scores.size())
        return false;
    const double best = std::ranges::max(scores);
    return best >= kLeastHealthyScore && scores[at] < kMostCollapsedShare * best;
}

double AnswerStrength::likelihoodUnder(const InputGuess& guess) const {
    // A model may see its objects only in input that is too strong, so a collapse is no proof.
    constexpr double kCollapseUnderOwnFamily = 0.05;
    constexpr double kUnusualForHead = 0.2;
    const bool isUnusualForHead = usualOfHead != Family::Unknown && usualOfHead != guess.family;
    return (collapsesUnder(guess.family) ? kCollapseUnderOwnFamily : 1) * (isUnusualForHead ? kUnusualForHead : 1);
}

std::vector<std::string> AnswerStrength::sentences() const {
    std::vector<std::string> ruledOut;
    for (const Family family : kListedFamilies)
        if (collapsesUnder(family))
            ruledOut.emplace_back(phraseOf(family));
    std::vector<std::string> found;
    if (!ruledOut.empty())
        found.push_back(fmt::format("Its best score on the photos is {}, and its answers collapse under {}.",
                                    numberText(std::ranges::max(scores), 2), listed(ruledOut)));
    if (std::ranges::count(kListedFamilies, usualOfHead) > 0)
        found.push_back(fmt::format("Its output is {}, and such models are mostly trained on {}.", printable(head),
                                    phraseOf(usualOfHead)));
    return found;
}

} // namespace ti
