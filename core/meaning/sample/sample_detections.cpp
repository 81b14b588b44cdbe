#include "core/meaning/sample/sample_detections.hpp"

#include "core/meaning/detections/heads.hpp"
#include "core/meaning/kinds/clues.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// The name up to its last dot, which the entries of one dict share.
std::string_view ownerOf(const Entry& entry) {
    return std::string_view(entry.name).substr(0, entry.name.rfind('.') + 1);
}

/// A box's area or weight could pass for its score.
bool mayBeOutput(const Entry& entry) {
    return entry.problem.empty() && entry.shape.size() <= 4 &&
           !Clues(entry).says({"area", "weight", "bias", "iscrowd", "gt", "target"});
}

/// The entries that may be outputs, by their owner and in the file's order.
std::vector<std::vector<const Entry*>> groupsIn(const Sample& sample) {
    std::vector<std::vector<const Entry*>> groups;
    for (const Entry& entry : sample.entries()) {
        if (!mayBeOutput(entry))
            continue;
        if (groups.empty() || ownerOf(*groups.back().front()) != ownerOf(entry))
            groups.emplace_back();
        groups.back().push_back(&entry);
    }
    return groups;
}

DetectionsPtr decodeGroup(const Sample& sample, const std::vector<const Entry*>& group, const HeadContext& context,
                          const Control& control) {
    constexpr std::size_t kMostOutputs = 6;
    // A head of several outputs has one of boxes, so no other container is loaded to look for one.
    const auto mayBeBoxes = [](const Entry* entry) {
        return entry->shape.size() >= 2 && (entry->shape.back() == 4 || entry->shape.back() == 5);
    };
    if (group.size() > kMostOutputs || std::ranges::none_of(group, mayBeBoxes))
        return nullptr;
    std::vector<Tensor> outputs;
    for (const Entry* entry : group)
        if (const std::optional<Tensor> tensor = sample.tensorIfReadable(*entry, control))
            outputs.push_back(*tensor);
    return decodeDetections(outputs, context);
}

/// A table of scores for many classes has the shape of a grey image, but another entry has a box for each of its rows.
bool isImageOf(const Sample& sample, const InterpretedTensor& plain) {
    const Shape& shape = plain.tensor.shape;
    if (shape.size() <= 2 || shape.back() == 4 || !isImageSized(plain.images()))
        return false;
    const Shape ofBoxes{shape[0], shape[1], 4};
    return shape.size() > 3 || std::ranges::count(sample.entries(), ofBoxes, &Entry::shape) == 0;
}

} // namespace

DetectionsPtr detectionsIn(const Sample& sample, const InterpretedTensor& plain, Reach reach, const Control& control) {
    const Choices& choices = plain.choices;
    const bool isChosen = choices.kind == Kind::Detections;
    const bool isChosenOtherwise = choices.kind || choices.axes || choices.layout;
    if (!isChosen && (isChosenOtherwise || plain.tensor.imageFile || !mayBeOutput(sample.main())))
        return nullptr;
    const HeadContext context{.areOutputs = isChosen};
    if (DetectionsPtr alone = decodeDetections({plain.tensor}, context))
        return alone;
    // With its image, a head of several outputs is drawn as that image's boxes.
    if (reach == Reach::Entry || isImageOf(sample, plain))
        return nullptr;
    const std::vector<std::vector<const Entry*>> groups = groupsIn(sample);
    const auto own =
        std::ranges::find_if(groups, [&](const auto& group) { return std::ranges::count(group, &sample.main()) > 0; });
    const DetectionsPtr ofMain = own == groups.end() ? nullptr : decodeGroup(sample, *own, context, control);
    if (!ofMain)
        return nullptr;
    Detections all = *ofMain;
    all.items.clear();
    for (const std::vector<const Entry*>& group : groups) {
        const DetectionsPtr item = &group == &*own ? ofMain : decodeGroup(sample, group, {.areOutputs = true}, control);
        if (!item || item->head != all.head)
            continue;
        all.items.insert(all.items.end(), item->items.begin(), item->items.end());
        all.bestScore = std::max(all.bestScore, item->bestScore);
    }
    return std::make_shared<const Detections>(std::move(all));
}

} // namespace ti
