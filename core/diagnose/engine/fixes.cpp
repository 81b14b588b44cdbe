#include "core/diagnose/engine/fixes.hpp"

#include <utility>

namespace ti {
namespace {

/// A window of one item, with all the axes of its tensor, so that the tensor's fix applies to it.
Tensor windowOf(const Inspection& inspection, Index item, const std::optional<Rect>& region) {
    // This shows any fault of the values, and takes a millisecond.
    constexpr Index kSide = 160;
    const Axes& axes = inspection.axes();
    Tensor window = inspection.holderOf(item);
    const auto keep = [&](int axis, Index around, Index most) {
        const Index length = std::min(most, window.shape[axis]);
        const Index first = std::clamp<Index>(around - length / 2, 0, window.shape[axis] - length);
        window.origin += first * window.strides[axis];
        window.shape[axis] = length;
    };
    Index rest = inspection.members.empty() ? item : 0;
    for (int axis = axes.rank() - 1; axis >= 0; --axis) {
        const Index size = window.shape[axis];
        if (axes.countsItems(axis))
            keep(axis, std::exchange(rest, rest / size) % size, 1);
        else if (axis == axes.row())
            keep(axis, region ? region->top : size / 2, kSide);
        else if (axis == axes.column())
            keep(axis, region ? region->left : size / 2, kSide);
    }
    return window;
}

/// Swapping channels must leave pixels that were on the grid of a listed recipe on its grid.
bool leavesGrid(const Finding& finding, Index item, const Inspection& before, const Inspection& after) {
    const std::optional<RecipeFit>& fit = before.recipe();
    if (finding.kind().topic != Topic::Order || !finding.fix.isExact || !fit || !fit->exact || fit->recipe().isCustom())
        return false;
    constexpr Index kPixels = 256;
    const ValueSample original = ValueSample::of(before.view.item(item), before.statistics.item(item), kPixels);
    const ValueSample fixed = ValueSample::of(after.view.item(0), after.statistics.channels, kPixels);
    const bool isOnGrid = sitsOnGrid(fixed, fit->recipe().scaling) || sitsOnGrid(fixed, fit->stored());
    return !isOnGrid && sitsOnGrid(original, fit->stored());
}

bool mends(const Finding& finding, Index item, const Inspection& inspection, const Diagnose& diagnose) {
    const Tensor fixed = finding.fix.pipeline.apply(windowOf(inspection, item, finding.region));
    const Inspection after = diagnose(InterpretedTensor::of(fixed, {.layout = inspection.layout()}));
    const auto isStillFaulty = [&](const Finding& left) {
        const bool harmsValues = left.kind().harm == Harm::Values || left.kind().harm == Harm::Elements;
        const bool isNew = inspection.find(left.id) == nullptr;
        return left.isFault() && harmsValues && (left.id == finding.id || isNew);
    };
    return std::ranges::none_of(after.findings, isStillFaulty) && !leavesGrid(finding, item, inspection, after);
}

/// A fix does the same to items that went through the same steps, so one of each such group stands for the others.
std::set<Index> itemsToTry(const Finding& finding, const Inspection& inspection) {
    if (finding.items.empty())
        return {0};
    // Images that were scaled one by one have a restoration each, though one line of code made them all.
    constexpr std::size_t kMostGroups = 16;
    std::set tried{finding.items.front(), finding.items.back()};
    for (const Index item : finding.items) {
        const auto isAlike = [&](Index other) {
            return inspection.restorations.of(other).sameAs(inspection.restorations.of(item));
        };
        if (tried.size() < kMostGroups && std::ranges::none_of(tried, isAlike))
            tried.insert(item);
    }
    return tried;
}

/// The indices along axis 0 that hold exactly these items; nothing if those indices hold other items too.
std::optional<std::vector<Index>> indicesHolding(const std::vector<Index>& items, const Inspection& inspection) {
    if (!inspection.axes().countsItems(0))
        return std::nullopt;
    const Index itemsEach = inspection.view.items() / inspection.tensor.shape[0];
    std::vector<Index> indices;
    for (const Index item : items)
        if (indices.empty() || indices.back() != item / itemsEach)
            indices.push_back(item / itemsEach);
    return std::ssize(indices) * itemsEach == std::ssize(items) ? std::optional(indices) : std::nullopt;
}

void limitToItems(Finding& finding, const Inspection& inspection) {
    const std::optional<std::vector<Index>> indices = indicesHolding(finding.items, inspection);
    if (finding.kind().harm == Harm::Rows) // Its code changes the shape, so the items could not go back into the batch.
        finding.fix = Action::advice(finding.fix.text, "Only some items need it, so change it where they are read.");
    else if (indices)
        finding.fix.pipeline.limitTo(*indices);
    else
        finding.fix = Action::advice(finding.fix.text, "Only some frames need it, so change it where they are made.");
}

/// A wrong stride hits every item, so if more than a few show it, it was only missed in the others.
bool isSharedByAllItems(const Finding& finding, const Inspection& inspection) {
    constexpr Index kItemsForEachOddOne = 8;
    return finding.kind().harm == Harm::Rows &&
           kItemsForEachOddOne * std::ssize(finding.items) > inspection.view.items();
}

void addressMembers(Finding& finding, Index members) {
    if (finding.items.empty())
        finding.items = countingUp(members);
    if (finding.items.size() > 1)
        finding.fix.text += finding.concernsSomeOf(members) ? " Run the code on each of these images."
                                                            : " Run the code on each image of the list.";
}

} // namespace

void withdrawFixesThatFail(Inspection& inspection, const Diagnose& diagnose) {
    if (inspection.layout() == Layout::None)
        return;
    for (Finding& finding : inspection.findings) {
        const Topic topic = finding.kind().topic;
        const bool isOfValues = (topic == Topic::Values || topic == Topic::Scaling) && !finding.items.empty();
        if ((!isOfValues && topic != Topic::Order) || finding.isRoutine() || !finding.fix.pipeline.changesAnything())
            continue;
        const auto isMended = [&](Index item) { return mends(finding, item, inspection, diagnose); };
        if (!std::ranges::all_of(itemsToTry(finding, inspection), isMended))
            finding.fix =
                Action::advice(finding.fix.text, "Undoing it here is not enough, so change it where it happens.");
    }
}

void limitFixesToTheirItems(Inspection& inspection) {
    for (Finding& finding : inspection.findings) {
        if (!finding.fix.pipeline.changesAnything() || finding.isRoutine())
            continue;
        if (!inspection.members.empty())
            addressMembers(finding, std::ssize(inspection.members));
        else if (finding.undone && finding.concernsSomeOf(inspection.view.items()) &&
                 !isSharedByAllItems(finding, inspection))
            limitToItems(finding, inspection);
    }
}

} // namespace ti
