#include "core/rules/keys/boxes/box_pictures.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::optional<Form> formOfPictures(const Subject* pictures) {
    if (pictures == nullptr || !pictures->trusts(Aspect::Axes))
        return std::nullopt;
    Form form = pictures->asPictures(pictures->tensor()).form();
    return form.axes.hasPictures() ? std::optional(std::move(form)) : std::nullopt;
}

std::vector<Sides> sidesOfAll(const std::vector<const Subject*>& pictures) {
    std::vector<Sides> all;
    for (const Subject* one : pictures) {
        const std::optional<Form> form = formOfPictures(one);
        if (!form)
            return {};
        all.push_back(
            {static_cast<double>(form->sizeOf(AxisRole::Width)), static_cast<double>(form->sizeOf(AxisRole::Height))});
    }
    return all;
}

/// (N, K, 4), as against a flat table.
bool hasRowForEachPicture(const Subject& boxes) {
    return !boxes.place() && boxes.tensor().rank() > 2;
}

/// Nothing for one picture, which may have any number of tables.
std::optional<Index> countOfPictures(const Peers& peers, const std::string& pictures) {
    if (const Index length = peers.lengthOf(pictures); length > 0)
        return length;
    const Subject* batch = peers.find(pictures);
    const std::optional<Form> form = formOfPictures(batch);
    return form && isBatched(form->axes.layout()) ? std::optional(batch->tensor().shape[0]) : std::nullopt;
}

} // namespace

std::optional<Mismatch> findOtherLength(const Subject& boxes, const std::string& pictures) {
    // A table whose sizes are wrong has been reported already.
    if (!boxes.isMember() && !(hasRowForEachPicture(boxes) && boxes.trusts(Aspect::Sizes)))
        return std::nullopt;
    const Index own = boxes.isMember() ? boxes.peers().lengthOf(boxes.rules().name()) : boxes.tensor().shape[0];
    const std::optional<Index> count = countOfPictures(boxes.peers(), pictures);
    if (!count || count == own)
        return std::nullopt;
    return Mismatch{.expected = fmt::format("boxes for each of the {} in {}", *count, pictures),
                    .got = fmt::format("boxes for {}", own)};
}

std::vector<Sides> sidesFor(const Subject& boxes, const std::string& pictures) {
    const Peers& peers = boxes.peers();
    if (const Subject* batch = peers.find(pictures))
        return sidesOfAll({batch});
    if (boxes.place())
        return sidesOfAll({peers.find(pictures, boxes.place()->member)});
    std::vector<const Subject*> members;
    for (Index member = 0; member < peers.lengthOf(pictures); ++member)
        members.push_back(peers.find(pictures, member));
    std::vector<Sides> all = sidesOfAll(members);
    if (all.empty() || (hasRowForEachPicture(boxes) && boxes.tensor().shape[0] == std::ssize(all)))
        return all;
    // A flat table does not say whose each box is.
    return {{std::ranges::max(all, {}, &Sides::width).width, std::ranges::max(all, {}, &Sides::height).height}};
}

} // namespace ti
