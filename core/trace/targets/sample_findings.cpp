#include "core/trace/targets/sample_findings.hpp"

#include "core/diagnose/inspect_sample.hpp"

namespace ti {
namespace {

Tensor tableOf(const std::vector<Corners>& shapes, bool areBoxes) {
    std::vector<float> values;
    for (const Corners& shape : shapes) {
        const std::array numbers{shape.left, shape.top, shape.right, shape.bottom};
        for (const double number : std::span(numbers).first(areBoxes ? 4 : 2))
            values.push_back(static_cast<float>(number));
    }
    return Tensor::ofFloats(values, {std::ssize(shapes), areBoxes ? 4 : 2});
}

/// A table is given in the format that following it has shown.
std::optional<Entry> entryOf(const Step& target) {
    if (target.kind == Kind::Labels && target.values)
        return Entry::of("mask", *target.values);
    if (!target.overlay.boxes.empty())
        return Entry::of("boxes_xyxy", tableOf(target.overlay.boxes, true));
    if (!target.overlay.keypoints.empty())
        return Entry::of("keypoints", tableOf(target.overlay.keypoints, false));
    return std::nullopt;
}

std::vector<Finding> findInTarget(const Step& image, const Step& target, const Control& control) {
    const std::optional<Entry> entry = entryOf(target);
    if (!entry || !image.inspection)
        return {};
    const Tensor& pixels = image.inspection->tensor;
    const Sample sample(
        std::make_shared<const Source>(Source::ofEntries({Entry::of("image", pixels), *entry}, "sample")), "image");
    std::vector<Finding> findings =
        collectSampleEvidence(sample, InterpretedTensor::of(pixels), Reach::Sample, {}, control).findings;
    // The trace has better evidence of the format than one sample has.
    std::erase_if(findings, [](const Finding& one) {
        return one.kind().topic != Topic::Targets || one.isRoutine() || one.id == FindingId::BoxFormat;
    });
    for (Finding& finding : findings) {
        finding.step = target.number;
        finding.fix = {finding.fix.text};
        finding.items.clear();
    }
    return findings;
}

} // namespace

std::vector<Finding> findInSamples(const Trace& trace, const Control& control) {
    using Key = std::pair<Index, Kind>;
    std::map<Key, std::size_t> checked;
    std::map<std::pair<Key, FindingId>, std::vector<Finding>> found;
    for (const TracedSample& sample : trace.samples) {
        for (const TargetFit& fit : sample.targets) {
            const Step& target = trace.steps[fit.target];
            if (!sample.dataset || fit.result != TargetFit::Result::InStep)
                continue;
            const Key key{*sample.dataset, target.kind};
            ++checked[key];
            for (const Finding& finding :
                 findInTarget(trace.steps[target.overlay.image.value_or(sample.image.value())], target, control))
                found[{key, finding.id}].push_back(finding);
        }
    }
    // A bug shows in most samples, whereas an odd annotation shows in few.
    std::vector<Finding> findings;
    for (const auto& [key, alike] : found)
        if (2 * alike.size() > checked[key.first])
            findings.push_back(alike.front());
    return findings;
}

} // namespace ti
