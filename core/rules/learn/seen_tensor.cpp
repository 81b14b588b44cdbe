#include "core/rules/learn/seen_tensor.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ti {
namespace {

bool sharesBatchAxis(const SeenTensor& seen, std::span<const SeenTensor> all) {
    return !seen.shapes[0].empty() && std::ranges::any_of(all, [&](const SeenTensor& other) {
        const bool hasBatch = !other.shapes[0].empty() && (isBatched(other.axes.layout()) || !other.holdsPictures);
        return &other != &seen && hasBatch && other.sizesAlong(0) == seen.sizesAlong(0);
    });
}

/// Whether a tensor of rank 3 ends in the height and width of a batch's pictures.
bool coversPictures(const Shape& shape, std::span<const SeenTensor> all) {
    return std::ranges::any_of(all, [&](const SeenTensor& other) {
        const Shape& pictures = other.shapes[0];
        return isBatched(other.axes.layout()) && pictures[other.axes.row()] == shape[1] &&
               pictures[other.axes.column()] == shape[2];
    });
}

std::vector<std::string> namesOf(Layout layout) {
    std::vector<std::string> names{"height", "width"};
    if (layout != Layout::HW)
        names.insert(isChannelsLast(layout) ? names.end() : names.begin(), "channel");
    if (isBatched(layout))
        names.insert(names.begin(), "batch");
    return names;
}

} // namespace

void SeenTensor::add(const Example& example) {
    const Inspection& inspection = example.inspection;
    shapes.push_back(inspection.tensor.shape);
    holdsIntegers = holdsIntegers && !isFloat(inspection.tensor.dtype());
    holdsPhotos = holdsPhotos || (example.holdsPictures() && !example.holdsIds());
    order = pooledOrder(order, inspection.meaning.order);
    for (const RuleKind& kind : ruleKindsFor(UsedIn::Contracts)) {
        const RulePtr shown = kind.methods->learn != nullptr ? kind.methods->learn(example) : nullptr;
        if (!shown)
            continue;
        const auto same = std::ranges::find_if(votes, [&](const Vote& vote) {
            return vote.rule->key() == kind.key && vote.rule->agreesWith(shown.get());
        });
        if (same == votes.end())
            votes.push_back({shown, 1});
        else
            ++same->count;
    }
}

TensorRules SeenTensor::rulesOfMost() const {
    TensorRules rules(name);
    // One picture seldom shows its order, but many together do.
    if (order.firmlyContradicts(ChannelOrder::Rgb) || order.firmlyContradicts(ChannelOrder::Bgr))
        rules.set(parseRule(RuleKey::Order, nameOf(order.value)));
    for (const auto& [rule, count] : votes)
        if (2 * count > std::ssize(shapes))
            rules.set(rule);
    return rules;
}

std::vector<Index> SeenTensor::sizesAlong(std::size_t axis) const {
    std::vector<Index> sizes;
    for (const Shape& shape : shapes)
        sizes.push_back(shape[axis]);
    return sizes;
}

std::vector<std::string> axisNamesOf(const SeenTensor& seen, std::span<const SeenTensor> all) {
    const int rank = seen.axes.rank();
    const bool sharesBatch = sharesBatchAxis(seen, all);
    if (rank == 3 && sharesBatch && coversPictures(seen.shapes[0], all))
        return {"batch", "height", "width"};
    if (rank == 4 || (seen.holdsPictures && !(rank == 2 && sharesBatch)))
        return namesOf(seen.axes.layout());
    if (rank == 2 && seen.holdsIntegers)
        return {"batch", "token"};
    std::vector<std::string> names;
    for (int axis = 0; axis < rank; ++axis)
        names.push_back(axis == 0 ? "batch" : fmt::format("{}_axis{}", lowered(seen.name), axis));
    return names;
}

} // namespace ti
