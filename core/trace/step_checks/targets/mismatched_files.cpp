#include "core/diagnose/detectors/targets/outline_fit.hpp"
#include "core/diagnose/detectors/targets/wrong_pair.hpp"
#include "core/trace/step_checks/file_numbers.hpp"
#include "core/trace/step_checks/step_check.hpp"
#include "core/trace/targets/routes.hpp"

namespace ti {
namespace {

/// The sources of a sample's image and of its mask or paired image.
struct SourcePair {
    const Step& image;
    const Step& partner;

    [[nodiscard]] bool haveSameNumber() const {
        const std::vector<double> own = numbersInName(image.files.front());
        const std::vector<double> other = numbersInName(partner.files.front());
        return own.empty() || other.empty() ||
               std::ranges::search(other, own).size() + std::ranges::search(own, other).size() > 0;
    }
    [[nodiscard]] bool haveSameSize() const { return sidesOf(image) == sidesOf(partner); }
    [[nodiscard]] ImageWithMask views() const {
        return {image.inspection->view.item(0), withChannels(partner.inspection->view.item(0), 0, 1)};
    }
};

std::vector<SourcePair> masksFromFiles(const Trace& trace) {
    std::vector<SourcePair> pairs;
    for (const TracedSample& sample : trace.samples) {
        for (const TargetFit& fit : sample.targets) {
            const Step& image = trace.steps[trace.pathTo(sample.image.value()).front()];
            const Step& partner = trace.steps[trace.pathTo(fit.target).front()];
            if (partner.kind == Kind::Labels && image.inspection && image.files.size() == 1 &&
                partner.files.size() == 1)
                pairs.push_back({image, partner});
        }
    }
    return pairs;
}

/// Whether the files are numbered alike, so that the image with the mask's number was or could be read too.
bool shareNumbers(const Trace& trace, const std::vector<SourcePair>& pairs) {
    std::set<std::vector<double>> ofImages;
    for (const TracedSample& sample : trace.samples)
        if (!sample.files.empty())
            ofImages.insert(numbersInName(sample.files.front()));
    return std::ranges::any_of(pairs, [&](const SourcePair& pair) {
        return pair.haveSameNumber() || ofImages.contains(numbersInName(pair.partner.files.front()));
    });
}

Finding wrongPair(const SourcePair& pair, FindingBasis basis, std::string_view reason) {
    return {
        .id = FindingId::WrongPair,
        .basis = basis,
        .title = "the image gets another image's mask",
        .evidence = {"the image {image} is paired with {mask}, " + std::string(reason) + ".",
                     {Fact::word("image", pair.image.files.front()), Fact::word("mask", pair.partner.files.front())}},
        .fix = {"Make each mask's path from its image's name. Two lists that are sorted or listed apart do not stay "
                "paired."},
        .step = pair.partner.number};
}

std::vector<Finding> findWrongPair(const Trace& trace) {
    const std::vector<SourcePair> pairs = masksFromFiles(trace);
    std::vector<ImageWithMask> views;
    std::ranges::transform(pairs, std::back_inserter(views), &SourcePair::views);
    if (const std::vector<StrayMask> strays = findStrayMasks(views); !strays.empty()) {
        const SourcePair& pair = pairs[strays.front().mask];
        return {wrongPair(pair, pair.haveSameNumber() ? FindingBasis::Inferred : FindingBasis::Verified,
                          "whose outlines lie on the edges of another image")};
    }
    // Files may be numbered apart on purpose, so their contents have to disagree too.
    std::vector<const SourcePair*> renumbered;
    double peaks = 0;
    for (const SourcePair& pair : pairs) {
        if (pair.haveSameNumber())
            continue;
        renumbered.push_back(&pair);
        peaks += OutlineFit(pair.views().image, pair.views().ids).peakAt({});
    }
    const auto otherSize = std::ranges::find_if_not(renumbered, &SourcePair::haveSameSize);
    if (otherSize != renumbered.end() && std::ranges::any_of(pairs, &SourcePair::haveSameSize))
        return {wrongPair(**otherSize, FindingBasis::Verified, "which has another number and another size")};
    if (renumbered.size() > 1 && shareNumbers(trace, pairs) && peaks < static_cast<double>(renumbered.size()))
        return {wrongPair(*renumbered.front(), FindingBasis::Inferred,
                          "which has another number, and does not follow its edges")};
    return {};
}

} // namespace

const StepChecks stepChecks::kWrongPair{.run = findWrongPair};

} // namespace ti
