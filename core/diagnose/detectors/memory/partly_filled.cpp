#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// The index, in `order`, at which the item's blank tail starts. In the tail, each channel keeps its last value.
Index tailStart(const ImageView& item, std::span<const Moments> moments, MemoryOrder order) {
    const bool planar = order == MemoryOrder::Planar;
    const Index lastY = item.height() - 1;
    const Index lastX = item.width() - 1;
    std::vector<double> values(item.width());
    // Memory that was never written holds zeros, which a later recipe turns into each channel's lowest value.
    const auto blankOf = [&](Index c) {
        const double last = item.at(c, lastY, lastX);
        return last == moments[c].min && last < 0 ? last : 0;
    };
    const auto writtenInRow = [&](Index c, Index y) {
        item.readRow(c, y, 0, values);
        const auto found =
            std::find_if(values.rbegin(), values.rend(), [blank = blankOf(c)](double value) { return value != blank; });
        return values.rend() - found;
    };
    for (Index plane = planar ? item.channels() - 1 : 0; plane >= 0; --plane) {
        for (Index y = lastY; y >= 0; --y) {
            Index written = writtenInRow(plane, y);
            for (Index c = 1; c < item.channels() && !planar; ++c)
                written = std::max<Index>(written, writtenInRow(c, y));
            if (written > 0)
                return planar ? plane * item.pixels() + y * item.width() + written
                              : (y * item.width() + written) * item.channels();
        }
    }
    return 0;
}

/// The share of a row's values that differ from the value at the channel's very end.
double nonBlankShare(const ImageView& item, Index c, Index y) {
    std::vector<double> values(item.width());
    item.readRow(c, y, 0, values);
    const auto blank = std::ranges::count(values, item.at(c, item.height() - 1, item.width() - 1));
    return 1 - static_cast<double>(blank) / static_cast<double>(item.width());
}

/// Whether the data ends at `stop` as an interrupted copy does, and not as padding or a drawing does.
bool endsAbruptly(const ImageView& item, const Position& stop, bool planar) {
    // A copy stops in the middle of data, whereas a drawing or mask fades out.
    constexpr double kLeastNonBlank = 0.6;
    // Flat data with fewer values than this, such as one-hot masks, can end anywhere.
    constexpr Index kFewestValues = 3;
    const Index c = stop.channel;
    const Index y = stop.row;
    const Index x = stop.column;
    // A plane that is entirely empty is reported as a dead channel instead.
    if (y == 0 || nonBlankShare(item, c, y - 1) < kLeastNonBlank)
        return false;
    // Whole empty rows in every channel are what padding looks like.
    const bool allChannelsStop = !planar || (c > 0 && nonBlankShare(item, 0, std::min(y + 1, item.height() - 1)) == 0);
    const bool stopsWithinRow =
        x > 0 &&
        nonBlankShare(item, c, y) * static_cast<double>(item.width()) >= kLeastNonBlank * static_cast<double>(x) &&
        item.at(c, y - 1, item.width() - 1) != item.at(c, y, item.width() - 1);
    if (allChannelsStop && !stopsWithinRow)
        return false;
    std::vector<double> before(item.width());
    item.readRow(c, y - 1, 0, before);
    std::ranges::sort(before);
    return std::unique(before.begin(), before.end()) - before.begin() >= kFewestValues;
}

void detectPartlyFilled(ItemCase& item) {
    // A smaller tail is as likely to be a dark floor.
    constexpr double kSmallestTail = 0.2;
    const ImageView& view = item.view;
    if (!isImageSized(view))
        return;
    const MemoryOrder order = item.form->axes.order();
    const Index start = tailStart(view, item.moments, order);
    const double written = static_cast<double>(start) / static_cast<double>(view.itemSize());
    if (start == 0 || written > 1 - kSmallestTail)
        return;
    const bool planar = order == MemoryOrder::Planar && view.channels() > 1;
    const Index pixel = planar ? start % view.pixels() : start / view.channels();
    const Position stop{
        .channel = planar ? start / view.pixels() : 0, .row = pixel / view.width(), .column = pixel % view.width()};
    if (!endsAbruptly(view, stop, planar))
        return;
    item.report({.id = FindingId::PartlyFilled,
                 .basis = FindingBasis::Verified,
                 .title = "the end of the buffer was never written",
                 .evidence = {"the data stops at channel {channel}, row {row}, column {column}, after {written} of the "
                              "memory; the rest is empty.",
                              {Fact::count("channel", stop.channel), Fact::count("row", stop.row),
                               Fact::count("column", stop.column), Fact::share("written", written)}},
                 .fix = Action::advice("Count the copy into the buffer in bytes, not in elements.",
                                       "Upstream: memcpy(buffer, data, count * sizeof(*data))"),
                 .region = Rect{0, stop.row, view.width(), view.height() - stop.row}});
}

/// Items after an unwritten tail are blank for the same reason.
void mergeBlankItemsAfterTail(TensorCase& whole) {
    std::vector<Finding>& findings = whole.batch.findings;
    const auto tail = std::ranges::find(findings, FindingId::PartlyFilled, &Finding::id);
    const auto blank = std::ranges::find(findings, FindingId::BlankItem, &Finding::id);
    if (tail == findings.end() || blank == findings.end())
        return;
    const Index firstBlank = blank->items.front();
    if (firstBlank != tail->items.back() + 1 || firstBlank + std::ssize(blank->items) != whole.inspection.view.items())
        return;
    tail->items.insert(tail->items.end(), blank->items.begin(), blank->items.end());
    findings.erase(blank);
}

} // namespace

const Detectors detectors::kPartlyFilled{.item = ItemDetector{ItemScope::Memory, kPlanes, detectPartlyFilled},
                                         .tensor =
                                             TensorDetector{TensorScope::Values, kPlanes, mergeBlankItemsAfterTail}};

} // namespace ti
