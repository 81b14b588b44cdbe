#include "core/rules/keys/boxes/box_images.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::optional<Form> formOfImages(const CheckedTensor* images) {
    if (images == nullptr || !images->trusts(Aspect::Axes))
        return std::nullopt;
    Form form = images->asImages(images->tensor()).form();
    return form.axes.hasImages() ? std::optional(std::move(form)) : std::nullopt;
}

std::vector<Sides> sidesOfAll(const std::vector<const CheckedTensor*>& images) {
    std::vector<Sides> all;
    for (const CheckedTensor* one : images) {
        const std::optional<Form> form = formOfImages(one);
        if (!form)
            return {};
        all.push_back(
            {static_cast<double>(form->sizeOf(AxisRole::Width)), static_cast<double>(form->sizeOf(AxisRole::Height))});
    }
    return all;
}

/// Whether the boxes are (N, K, 4), and not a flat (K, 4) table.
bool hasRowForEachImage(const CheckedTensor& boxes) {
    return !boxes.place() && boxes.tensor().rank() > 2;
}

/// Nothing for a single unbatched image, which may have any number of tables.
std::optional<Index> countOfImages(const SiblingTensors& siblings, const std::string& images) {
    if (const Index length = siblings.lengthOf(images); length > 0)
        return length;
    const CheckedTensor* batch = siblings.find(images);
    const std::optional<Form> form = formOfImages(batch);
    return form && isBatched(form->axes.layout()) ? std::optional(batch->tensor().shape[0]) : std::nullopt;
}

} // namespace

std::optional<Mismatch> findOtherLength(const CheckedTensor& boxes, const std::string& images) {
    // A table whose sizes are wrong has been reported already.
    if (!boxes.isMember() && !(hasRowForEachImage(boxes) && boxes.trusts(Aspect::Sizes)))
        return std::nullopt;
    const Index own = boxes.isMember() ? boxes.siblings().lengthOf(boxes.rules().name()) : boxes.tensor().shape[0];
    const std::optional<Index> count = countOfImages(boxes.siblings(), images);
    if (!count || count == own)
        return std::nullopt;
    return Mismatch{.expected = fmt::format("boxes for each of the {} in {}", *count, images),
                    .got = fmt::format("boxes for {}", own)};
}

std::vector<Sides> sidesFor(const CheckedTensor& boxes, const std::string& images) {
    const SiblingTensors& siblings = boxes.siblings();
    if (const CheckedTensor* batch = siblings.find(images))
        return sidesOfAll({batch});
    if (boxes.place())
        return sidesOfAll({siblings.find(images, boxes.place()->member)});
    std::vector<const CheckedTensor*> members;
    for (Index member = 0; member < siblings.lengthOf(images); ++member)
        members.push_back(siblings.find(images, member));
    std::vector<Sides> all = sidesOfAll(members);
    if (all.empty() || (hasRowForEachImage(boxes) && boxes.tensor().shape[0] == std::ssize(all)))
        return all;
    // A flat table does not say which image each box belongs to, so the largest sizes are used.
    return {{std::ranges::max(all, {}, &Sides::width).width, std::ranges::max(all, {}, &Sides::height).height}};
}

} // namespace ti
