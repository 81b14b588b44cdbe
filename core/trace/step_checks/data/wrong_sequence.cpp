#include "core/base/english.hpp"
#include "core/trace/step_checks/file_numbers.hpp"
#include "core/trace/step_checks/step_check.hpp"
#include "core/trace/targets/routes.hpp"

namespace ti {
namespace {

/// The mean difference between the frames that are neighbours in one order, and are not in the other.
double gapOfOwnNeighbours(const std::vector<Index>& order, const std::vector<Index>& other,
                          const std::vector<GreyImage>& frames) {
    Moments gaps;
    for (std::size_t at = 1; at < order.size(); ++at)
        if (std::abs(std::ranges::find(other, order[at - 1]) - std::ranges::find(other, order[at])) != 1)
            gaps.add(distanceBetween(frames[order[at - 1]], frames[order[at]]));
    return gaps.count > 0 ? gaps.mean : 0;
}

/// The files' numbers propose an order, and the frames confirm it by being more alike in that order.
std::optional<Finding> findFramesOutOfOrder(const Step& stack) {
    constexpr Index kMostFrames = 128;
    constexpr Index kFrameSide = 128;
    constexpr double kClearlyShorter = 0.8;
    const ImageView& view = stack.inspection->view;
    const Index count = std::min(view.items(), kMostFrames);
    if (std::ssize(stack.files) != stack.shape[0] || std::ssize(stack.files) < count || count < 4)
        return std::nullopt;
    const auto numberOf = [&](Index frame) { return numbersInName(stack.files[frame]); };
    const std::vector<Index> stored = countingUp(count);
    std::vector<Index> numbered = stored;
    std::ranges::stable_sort(numbered, {}, numberOf);
    if (numbered == stored)
        return std::nullopt;
    std::vector<GreyImage> frames;
    for (const Index frame : stored)
        frames.push_back(
            GreyImage::of(thinned(view.item(frame), ceilDiv(std::max(view.width(), view.height()), kFrameSide))));
    // Unrelated images are about equally far apart in any order.
    const double share = gapOfOwnNeighbours(numbered, stored, frames) / gapOfOwnNeighbours(stored, numbered, frames);
    if (!(share < kClearlyShorter))
        return std::nullopt;
    std::vector<std::string> names;
    for (const std::string& file : std::span(stack.files).first(4))
        names.push_back(file.substr(file.rfind('/') + 1));
    return Finding{
        .id = FindingId::WrongSequence,
        .basis = FindingBasis::Verified,
        .title = "the frames or slices are out of order",
        .evidence = {"they start with {files}. In the order of their numbers, neighbours differ {less} less.",
                     {Fact::word("files", listed(names)), Fact::share("less", 1 - share)}},
        .fix = {"Sort the files by their number before stacking them. Sorting by name puts 10 before 2."},
        .step = stack.number};
}

/// Two frames of one scene that went through different random moves.
std::optional<Finding> findFramesAugmentedApart(const Trace& trace, const Step& stack) {
    if (stack.inputs.size() < 3 || !trace.steps[stack.inputs.front()].provenance.isAugmented)
        return std::nullopt;
    Routes routes(trace);
    const std::vector<Route> first = routes.to(stack.inputs.front());
    for (const Index input : std::span(stack.inputs).subspan(1)) {
        const std::vector<Route>& other = routes.to(input);
        if (first.size() != 1 || other.size() != 1 || first[0].source == other[0].source ||
            trace.steps[first[0].source].files == trace.steps[other[0].source].files || first[0].moves.empty())
            continue;
        const Motion own = other[0].motionOf(other[0].moves.size());
        const Motion wanted = first[0].motionOf(first[0].moves.size());
        const GreyImage& source = routes.greyOf(other[0].source);
        const Corners a = own.around({0, 0, source.sides.width / 2, source.sides.height / 2});
        const Corners b = wanted.around({0, 0, source.sides.width / 2, source.sides.height / 2});
        const bool differs =
            std::abs(a.left - b.left) + std::abs(a.top - b.top) > 0.04 * sidesOf(trace.steps[input]).width;
        const auto random = std::ranges::find_if(other[0].moves, [&](const Move& move) {
            return trace.steps[move.to].isAugmentation && !move.keepsFraming();
        });
        if (differs && random != other[0].moves.end() && fitMotion(routes.greyOf(first[0].source), source))
            return Finding{
                .id = FindingId::WrongSequence,
                .title = "each frame of a clip is augmented differently",
                .evidence = {"the frames show one scene, but each is {moved} independently, so the clip jumps.",
                             {Fact::word("moved", random->verb())}},
                .fix = {"Stack the frames first and transform the clip in one call, or draw the random numbers once "
                        "for all frames."},
                .step = random->to};
    }
    return std::nullopt;
}

std::vector<Finding> findWrongSequence(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        const bool stacks = step.role == StepRole::Line && step.inspection && step.inspection->view.items() > 1 &&
                            (!step.from || trace.steps[*step.from].shape.size() < step.shape.size());
        const auto holdsIt = [&](const TracedSample& sample) {
            return sample.dataset && sample.image && trace.leadsTo(step.number, *sample.image);
        };
        if (!stacks)
            continue;
        // Outside a dataset, a stack of colour images is a batch, whose order does not matter.
        const bool isInSample = std::ranges::any_of(trace.samples, holdsIt);
        std::optional<Finding> finding =
            isInSample || step.inspection->view.channels() == 1 ? findFramesOutOfOrder(step) : std::nullopt;
        if (!finding && isInSample)
            finding = findFramesAugmentedApart(trace, step);
        if (finding)
            findings.push_back(*finding);
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kWrongSequence{.run = findWrongSequence};

} // namespace ti
