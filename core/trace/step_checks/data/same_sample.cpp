#include "core/trace/step_checks/step_check.hpp"
#include "core/trace/targets/routes.hpp"

namespace ti {
namespace {

/// Whether two samples come from one image, by their files and, if both were recorded, by their first steps' values.
bool shareSource(const Trace& trace, const TracedSample& a, const TracedSample& b) {
    if (a.files != b.files || !a.image || !b.image)
        return a.files == b.files;
    const Step& first = trace.steps[trace.pathTo(*a.image).front()];
    const Step& second = trace.steps[trace.pathTo(*b.image).front()];
    return first.showsImage() && second.values && first.shape == second.shape &&
           first.values.value().bytes.text() == second.values->bytes.text();
}

/// A dataset may cut its samples out of one large image, but then each shows only a small part of it.
bool showsMostOfSource(const Trace& trace, const TracedSample& sample) {
    Routes routes(trace);
    const std::vector<Route>& found = routes.to(sample.image.value());
    if (found.empty() || trace.steps[found.front().source].inspection->view.items() > 1)
        return false;
    const Sides source = sidesOf(trace.steps[found.front().source]);
    const Sides made = sidesOf(trace.steps[*sample.image]);
    const double zoom = std::abs(found.front().motionOf(found.front().moves.size()).determinant());
    return made.width * made.height > 0.3 * zoom * source.width * source.height;
}

std::optional<Finding> findOneSourceForAll(const Trace& trace, const TracedSample& first) {
    std::set<Index> indices;
    bool labelsDiffer = false;
    bool isAugmented = false;
    for (const TracedSample& other : trace.samples) {
        if (other.dataset != first.dataset || !other.index || (other.files.empty() && !other.image))
            continue;
        if (!shareSource(trace, first, other))
            return std::nullopt;
        indices.insert(*other.index);
        labelsDiffer |= other.labels != first.labels;
        isAugmented |= other.image && trace.steps[*other.image].provenance.isAugmented;
    }
    // A dataset may have only one image, and training on the augmentations of one image is a method of its own.
    if (indices.size() < 3 || first.storedItems <= *indices.rbegin() || (isAugmented && !labelsDiffer) ||
        !showsMostOfSource(trace, first))
        return std::nullopt;
    const Step& source = trace.steps[trace.pathTo(first.image.value()).front()];
    return Finding{.id = FindingId::SameSample,
                   .basis = labelsDiffer ? FindingBasis::Fact : FindingBasis::Inferred,
                   .title = "every index gives the same image",
                   .evidence = {"{indices} different indices all start from {source}.",
                                {Fact::count("indices", std::ssize(indices)),
                                 Fact::word("source", first.files.empty() ? "the same values" : first.files.front())}},
                   .fix = {"Choose the image by the index that __getitem__ is given."},
                   .step = source.number};
}

std::optional<Finding> findRepeatedDraws(const Trace& trace, const TracedSample& sample) {
    const auto drawsAlike = [&](const TracedSample& other, bool isSameProcess) {
        return &other != &sample && other.firstDraw == sample.firstDraw &&
               (other.index != sample.index || !sample.index) && (other.process == sample.process) == isSameProcess;
    };
    // A dataset that seeds itself for each sample is meant to repeat.
    const bool seedsItself =
        std::ranges::any_of(trace.samples, [&](const TracedSample& other) { return drawsAlike(other, true); });
    const std::vector<Index> path = trace.pathTo(sample.image.value());
    const auto random = std::ranges::find_if(path, [&](Index step) { return trace.steps[step].isRandom; });
    // The ranks of a distributed run are often seeded alike, so only the workers of one loader count.
    const auto isRepeatedBy = [&](const TracedSample& other) {
        return drawsAlike(other, false) && other.workerOf == sample.workerOf;
    };
    if (sample.firstDraw.empty() || sample.workerOf.empty() || seedsItself || random == path.end() ||
        std::ranges::none_of(trace.samples, isRepeatedBy))
        return std::nullopt;
    return Finding{.id = FindingId::SameSample,
                   .basis = FindingBasis::Fact,
                   .title = "the loader's workers repeat each other's augmentation",
                   .evidence = {"two workers start from the same state of the random generator, because they are "
                                "seeded alike or have copied one generator."},
                   .fix = {"Give each worker a seed of its own. In a worker, torch.initial_seed() is one."},
                   .step = *random};
}

std::vector<Finding> findSameSample(const Trace& trace) {
    std::set<Index> seen;
    for (const TracedSample& sample : trace.samples) {
        if (!sample.dataset || !sample.image)
            continue;
        if (const auto finding =
                seen.insert(*sample.dataset).second ? findOneSourceForAll(trace, sample) : std::nullopt)
            return {*finding};
        if (const auto finding = findRepeatedDraws(trace, sample))
            return {*finding};
    }
    return {};
}

} // namespace

const StepChecks stepChecks::kSameSample{.run = findSameSample};

} // namespace ti
