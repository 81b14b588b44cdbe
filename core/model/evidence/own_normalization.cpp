#include "core/model/evidence/own_normalization.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/model/model.hpp"

namespace ti {
namespace {

using ModulePath = std::vector<std::string>;

/// The modules from the root down to the one that has the entry.
ModulePath modulePathOf(const Entry& entry) {
    ModulePath path = split(entry.name, ".");
    // A module that is pickled whole keeps its children and tensors in these dicts.
    std::erase_if(path, [](const std::string& part) {
        return part == "_modules" || part == "_buffers" || part == "_parameters";
    });
    if (!path.empty())
        path.pop_back();
    return path;
}

bool liesWithin(const ModulePath& inner, std::span<const std::string> outer) {
    return inner.size() >= outer.size() && std::equal(outer.begin(), outer.end(), inner.begin());
}

bool hasLayers(const Source& source, const ModulePath& module) {
    return std::ranges::any_of(source.entries(), [&](const Entry& entry) {
        return entry.name.ends_with("weight") && liesWithin(modulePathOf(entry), module);
    });
}

/// Whether the constants belong to the network that has this first layer. Constants stored beside the state dict only
/// record what the data loader did, and those of a perceptual loss belong to the loss network.
bool comesBefore(const Entry& constants, const Entry& firstLayer, const Source& source) {
    if (constants.owner != firstLayer.owner)
        return false;
    const ModulePath holder = modulePathOf(constants);
    const ModulePath layer = modulePathOf(firstLayer);
    if (liesWithin(layer, holder))
        return true;
    const std::span parent(holder.begin(), holder.end() - 1);
    return liesWithin(layer, parent) && !hasLayers(source, holder);
}

/// Looks for entries named mean and std. Names do not prove that `forward` uses them, so the confidence is too low to
/// fail a tensor.
std::optional<BuiltInScaling> scalingByConstants(const Source& source, const Entry& firstLayer) {
    for (const Entry& mean : source.entries()) {
        const Entry* deviation = source.siblingOf(mean, "mean", "std");
        if (deviation == nullptr || elementCount(mean.shape) != 3 || elementCount(deviation->shape) != 3 ||
            !comesBefore(mean, firstLayer, source))
            continue;
        try {
            return BuiltInScaling{Scaling::of(source.load(mean).values(), source.load(*deviation).values()),
                                  fmt::format("By its entry '{}', it", printable(mean.name)), kLikelyOfModel};
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): they are not a valid mean and std.
        }
    }
    return std::nullopt;
}

bool isTorchvisionDetector(const Source& source) {
    const auto hasNameWith = [&](std::string_view part) {
        return std::ranges::any_of(source.entries(),
                                   [&](const Entry& entry) { return entry.name.find(part) != std::string::npos; });
    };
    // maskrcnn-benchmark has the same RPN head but leaves normalization to the user. Its entries include a "stem".
    return hasNameWith("head.classification_head.") || (hasNameWith("rpn.head.cls_logits") && !hasNameWith(".stem."));
}

} // namespace

std::optional<BuiltInScaling> ownNormalizationIn(const Source& source, const Entry& firstLayer) {
    if (std::optional<BuiltInScaling> scaling = scalingByConstants(source, firstLayer))
        return scaling;
    if (!isTorchvisionDetector(source))
        return std::nullopt;
    // The detectors' transform has no entries in the checkpoint, but its constants are ImageNet's or close to them.
    return BuiltInScaling{recipeNamed("imagenet").scaling.inUnitsOf(kWhite),
                          "Its layers are those of a torchvision detector, which", kSureOfModel};
}

} // namespace ti
