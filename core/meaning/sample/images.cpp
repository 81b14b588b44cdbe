#include "core/meaning/sample/images.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/kinds/patches.hpp"
#include "core/meaning/sample/list_names.hpp"
#include "core/meaning/sample/sample_detections.hpp"
#include "core/meaning/texture.hpp"
#include "core/platform/parallel.hpp"

namespace ti {
namespace {

/// The channel axis of an entry that is one image by its shape; nothing for any other.
std::optional<int> channelAxisOf(const Entry& entry) {
    const Shape& shape = entry.shape;
    if (!entry.problem.empty() || shape.size() != 3 || shape[1] < kSmallestImage)
        return std::nullopt;
    if (isChannelLike(shape[0]) && shape[2] >= kSmallestImage)
        return 0;
    return isChannelLike(shape[2]) && shape[0] >= kSmallestImage ? std::optional(2) : std::nullopt;
}

bool isImageLike(const Entry& other, const Entry& image) {
    const std::optional<int> axis = channelAxisOf(image);
    return axis && channelAxisOf(other) == axis && other.shape[*axis] == image.shape[*axis] &&
           other.dtype == image.dtype;
}

/// Reads the patch grids from an entry such as Qwen2-VL's `image_grid_thw` or SigLIP 2's `spatial_shapes`.
std::vector<PatchGrid> patchGridsIn(const Sample& sample, const Control& control) {
    // No image has more patches a side, and with this limit the product of the sizes cannot overflow.
    constexpr double kMostPatches = 1 << 16;
    const bool isVideo = Clues(sample.main()).says({"video"});
    for (const Entry& entry : sample.entries()) {
        const bool hasGridShape = entry.shape.size() == 2 && (entry.shape[1] == 2 || entry.shape[1] == 3);
        if (!hasGridShape || isFloat(entry.dtype) || !entry.problem.empty())
            continue;
        if (const Clues clues(entry); !clues.says({"grid", "spatial"}) || clues.says({"video"}) != isVideo)
            continue;
        const std::optional<Tensor> table = sample.tensorIfReadable(entry, control);
        if (!table)
            continue;
        const std::vector<double> sizes = table->values();
        if (!std::ranges::all_of(sizes, [](double size) { return size >= 1 && size <= kMostPatches; }))
            continue;
        std::vector<PatchGrid> grids;
        const auto at = [&](Index place) { return static_cast<Index>(sizes[place]); };
        for (Index end = entry.shape[1]; end <= std::ssize(sizes); end += entry.shape[1])
            grids.push_back({entry.shape[1] == 3 ? at(end - 3) : 1, at(end - 2), at(end - 1)});
        return grids;
    }
    return {};
}

/// The images assembled from the tensor's rows; nothing if the rows are not patches.
std::optional<InterpretedTensor> asAssembled(const Sample& sample, const InterpretedTensor& plain,
                                             const Control& control) {
    const bool chosen = plain.choices.kind == Kind::Patches;
    const bool hasColourAxis = plain.tensor.rank() == 3 && isChannelLike(plain.tensor.shape.back());
    const bool chosenOtherwise = plain.choices.kind || plain.choices.axes || plain.choices.layout;
    if (!chosen && (chosenOtherwise || hasColourAxis || plain.tensor.rank() > 3))
        return std::nullopt;
    std::optional<InterpretedTensor> assembled = assembledPatches(plain, patchGridsIn(sample, control));
    if (chosen && !assembled)
        reject("the rows of {} cannot be square patches of one or three channels", shapeText(plain.tensor.shape));
    return assembled;
}

InterpretedTensor withDetections(InterpretedTensor plain, DetectionsPtr detections) {
    const Basis basis = plain.choices.kind ? Basis::Chosen : Basis::Inferred;
    plain.meaning.readAs({Kind::Detections, basis}, plain.axes(), plain.tensor, plain.choices);
    plain.meaning.detections = std::move(detections);
    return plain;
}

} // namespace

std::vector<const Entry*> listAround(const Entry& entry, const Source& source) {
    for (const ListPlace& place : channelAxisOf(entry) ? listPlacesOf(entry.name) : std::vector<ListPlace>{}) {
        std::vector<const Entry*> members;
        while (const Entry* next = source.find(memberName(place.pattern, std::ssize(members))))
            members.push_back(next);
        const auto isAlike = [&](const Entry* member) { return isImageLike(*member, entry); };
        if (members.size() > 1 && place.member < std::ssize(members) && std::ranges::all_of(members, isAlike))
            return members;
    }
    return {};
}

SampleImages imagesOf(const Sample& sample, const InterpretedTensor& plain, Reach reach, const Control& control) {
    const Entry& main = sample.main();
    if (const DetectionsPtr detections = detectionsIn(sample, plain, reach, control))
        return {withDetections(plain, detections), {&main}};
    if (plain.choices.kind == Kind::Detections)
        reject("the shape {} and its values are not a known head of a detector", shapeText(plain.tensor.shape));
    if (reach == Reach::Stored)
        return {plain, {&main}};
    if (std::optional<InterpretedTensor> assembled = asAssembled(sample, plain, control))
        return {std::move(*assembled), {&main}};

    InterpretedTensor images = withKind(plain, Clues(main));
    const std::vector<const Entry*> list =
        reach == Reach::Sample ? listAround(main, sample.source()) : std::vector<const Entry*>{};
    if (list.empty() || images.axes().channel() != channelAxisOf(main))
        return {std::move(images), {&main}};
    std::vector<std::optional<Tensor>> members(list.size());
    parallelFor(std::ssize(list), control,
                [&](Index item) { members[item] = sample.tensorIfReadable(*list[item], control.silent()); });
    if (!std::ranges::all_of(members, &std::optional<Tensor>::has_value))
        return {std::move(images), {&main}};
    for (const std::optional<Tensor>& member : members)
        images.members.push_back(plain.choices.otherMemoryOrder ? withOtherMemoryOrder(member.value(), images.axes())
                                                                : member.value());
    return {std::move(images), list};
}

} // namespace ti
