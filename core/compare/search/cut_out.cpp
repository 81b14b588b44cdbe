#include "core/compare/search/cut_out.hpp"

namespace ti {
namespace {

struct Mark {
    Index x;
    Index y;
    double value;
};

/// Some of B's values, the least ordinary first, so that a wrong place is given up at once even in a flat image.
std::vector<Mark> marksOf(const ImageView& b, Index channel) {
    constexpr Index kMarks = 512;
    std::vector<Mark> marks;
    std::map<double, Index> counts;
    for (Index number = 0; number < kMarks; ++number) {
        const Index place = scatter(number, b.pixels());
        const Index x = place % b.width();
        const Index y = place / b.width();
        const double value = b.at(channel, y, x);
        if (!std::isfinite(value))
            return {};
        marks.push_back({x, y, value});
        ++counts[value];
    }
    // Fewer values than this are found in any image that has flat regions.
    constexpr std::size_t kFewestValues = 3;
    std::ranges::stable_sort(marks, {}, [&](const Mark& mark) { return counts[mark.value]; });
    return counts.size() < kFewestValues ? std::vector<Mark>() : marks;
}

} // namespace

std::optional<Geometry> findCutOut(const ImageView& a, const ImageView& b, const Control& control) {
    if (a.encoding.dtype != b.encoding.dtype || a.channels() != b.channels() || b.width() > a.width() ||
        b.height() > a.height() || a.bounds() == b.bounds())
        return std::nullopt;
    const Index channel = std::min<Index>(1, b.channels() - 1);
    const std::vector<Mark> marks = marksOf(b, channel);
    if (marks.empty())
        return std::nullopt;
    std::vector<double> row(a.width() - b.width() + 1);
    for (Index top = 0; top + b.height() <= a.height(); ++top) {
        control.throwIfCancelled();
        a.readRow(channel, top + marks[0].y, marks[0].x, row);
        for (Index left = 0; left < std::ssize(row); ++left) {
            const auto isThere = [&](const Mark& mark) {
                return a.at(channel, top + mark.y, left + mark.x) == mark.value;
            };
            if (row[left] == marks[0].value && std::ranges::all_of(marks, isThere))
                return Geometry{.frame = b.bounds(),
                                .source = a.bounds(),
                                .shared = b.bounds(),
                                .across = {static_cast<double>(left)},
                                .down = {static_cast<double>(top)}};
        }
    }
    return std::nullopt;
}

} // namespace ti
