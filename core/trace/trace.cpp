#include "core/trace/trace.hpp"

#include "core/compare/chain/value_map.hpp"

namespace ti {

bool Step::hasImplausibleScaling() const {
    // The usual constants differ between the channels by a tenth, and a white balance by a factor of two.
    constexpr double kMostUneven = 3;
    if (!has(CauseId::Scaling) || change->residual == Residual::None)
        return false;
    const auto [least, most] = std::ranges::minmax(valueMapOf(change->chain, inspection->view.channels()).affine, {},
                                                   [](const Affine& line) { return std::abs(line.gain); });
    return !(std::abs(most.gain) < kMostUneven * std::abs(least.gain));
}

bool Step::isExplained() const {
    if (!change || hasImplausibleScaling())
        return false;
    if (change->verdict != CompareVerdict::Different)
        return true;
    // An image and the batch that holds it count as "different" only because of the other items.
    return change->related && change->after && change->residual <= Residual::Resampling;
}

bool Step::fitsValuesLoosely() const {
    return !isExplained() && (hasImplausibleScaling() || change->residual != Residual::Local);
}

std::vector<Index> Trace::stepsOf(Index pass) const {
    std::vector<Index> numbers = countingUp(std::ssize(steps));
    std::erase_if(numbers, [&](Index number) { return steps[number].pass != pass; });
    return numbers;
}

std::vector<Index> Trace::pathTo(Index step) const {
    std::vector<Index> path;
    for (std::optional<Index> at = step; at; at = steps[*at].from)
        path.push_back(*at);
    std::ranges::reverse(path);
    return path;
}

std::vector<Index> Trace::ancestorsOf(Index step) const {
    std::set found{step};
    for (auto at = found.rbegin(); at != found.rend(); ++at)
        found.insert(steps[*at].inputs.begin(), steps[*at].inputs.end());
    return {found.begin(), found.end()};
}

std::vector<Index> Trace::endsFrom(Index step) const {
    std::vector<bool> comesOfIt(steps.size());
    std::vector<bool> isContinued(steps.size());
    comesOfIt[step] = true;
    for (Index later = step + 1; later < std::ssize(steps); ++later)
        if (const std::optional<Index> from = steps[later].from; from && comesOfIt[*from] && steps[later].isImage())
            comesOfIt[later] = isContinued[*from] = true;
    std::vector<Index> ends = countingUp(std::ssize(steps));
    std::erase_if(ends, [&](Index at) { return !comesOfIt[at] || (isContinued[at] && !steps[at].model); });
    return ends;
}

std::optional<Index> Trace::mainEnd() const {
    const auto merit = [this](Index number) {
        const Step& step = steps[number];
        const bool isPhoto = step.judged && step.judged->meaning.isAmong(kPhotographs);
        return std::tuple(step.model.has_value(), isModelInput(step), isPhoto, !step.provenance.isAugmented,
                          pathTo(number).size());
    };
    std::vector<Index> images = countingUp(std::ssize(steps));
    std::erase_if(images, [&](Index number) { return !steps[number].isImage(); });
    return images.empty() ? std::nullopt : std::optional(std::ranges::max(images, {}, merit));
}

bool Trace::leadsTo(Index earlier, Index later) const {
    return std::ranges::count(pathTo(later), earlier) > 0;
}

std::vector<Finding> Trace::findingsAt(const Step& step) const {
    std::vector<Finding> caused;
    std::ranges::copy_if(findings, std::back_inserter(caused),
                         [&](const Finding& finding) { return finding.step == step.number && finding.isRaised(); });
    return caused;
}

std::optional<Index> Trace::firstProblem() const {
    return leading() != nullptr ? leading()->step : std::nullopt;
}

std::string_view nounOfTarget(const Step& target) {
    if (target.isTable())
        return target.kind == Kind::Boxes ? "boxes" : "keypoints";
    if (target.kind == Kind::Labels || !target.inspection ||
        (!isFloat(target.dtype) && !target.inspection->meaning.hasColours))
        return "mask";
    return target.inspection->meaning.hasColours ? "paired image" : "target map";
}

bool isModelInput(const Step& step) {
    if (step.isFed())
        return true;
    if (!step.judged || !isFloat(step.dtype) || !step.judged->meaning.isAmong(kPhotographs))
        return false;
    const Layout layout = step.judged->layout();
    const auto& fit = step.judged->recipe();
    return isChannelsFirst(layout) || isBatched(layout) || (fit && fit->recipe().subtractsMean());
}

} // namespace ti
