#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/compare/rewrites/rewrite.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/remap.hpp"
#include "core/ops/values/shift_ids.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <unordered_map>

namespace ti {
namespace {

/// A lookup table from each value of A to the value that it has in B.
class Lookup {
public:
    /// Returns false if `from` already maps to a different value, or if the table has grown too large.
    bool add(double from, double to) {
        constexpr std::size_t kMostEntries = 1 << 16;
        if (std::isnan(from) || std::isnan(to))
            return std::isnan(from) && std::isnan(to);
        Result& result = m_table.try_emplace(from, Result{to}).first->second;
        ++result.count;
        return result.value == to && m_table.size() <= kMostEntries;
    }

    /// The entries whose value changes, keyed by their value in A.
    [[nodiscard]] std::map<double, double> changes() const {
        std::map<double, double> changed;
        for (const auto& [from, result] : m_table)
            if (from != result.value)
                changed[from] = result.value;
        return changed;
    }

    /// The values that map to themselves.
    [[nodiscard]] std::set<double> unchanged() const {
        std::set<double> same;
        for (const auto& [from, result] : m_table)
            if (from == result.value)
                same.insert(from);
        return same;
    }

    [[nodiscard]] Index distinctResults() const {
        std::set<double> results;
        for (const auto& [from, result] : m_table)
            results.insert(result.value);
        return std::ssize(results);
    }

    /// Whether the table is real evidence. Values that occur only once always fit a table, and so does a constant B.
    [[nodiscard]] bool isEvident() const {
        const auto recurs = [](const auto& entry) {
            return entry.first != entry.second.value && entry.second.count > 1;
        };
        return 2 * std::ranges::count_if(m_table, recurs) >= std::ssize(changes()) && distinctResults() > 1;
    }
    [[nodiscard]] bool isOneToOne() const { return distinctResults() == std::ssize(m_table); }

private:
    struct Result {
        double value;
        Index count = 0;
    };

    std::unordered_map<double, Result> m_table;
};

/// Builds one table for all channels, or one for each. Empty if B is not a function of A's values.
std::vector<Lookup> lookupsBetween(const ImageView& a, const ImageView& b, Index tables, const Control& control) {
    std::vector<Lookup> lookups(tables);
    std::vector<double> from(a.width());
    std::vector<double> to(a.width());
    for (Index item = 0; item < a.items(); ++item) {
        const ImageView itemOfA = a.item(item);
        const ImageView itemOfB = b.item(item);
        for (Index row = 0; row < a.channels() * a.height(); ++row) {
            control.throwIfCancelled();
            const Index c = row / a.height();
            itemOfA.readRow(c, row % a.height(), 0, from);
            itemOfB.readRow(c, row % a.height(), 0, to);
            for (std::size_t x = 0; x < from.size(); ++x)
                if (!lookups[c % tables].add(from[x], to[x]))
                    return {};
        }
    }
    return lookups;
}

std::string examplesOf(const std::map<double, double>& changes) {
    constexpr Index kMostShown = 6;
    const Index shown = std::min(std::ssize(changes), kMostShown);
    std::vector<std::string> parts;
    for (Index number = 0; number < shown; ++number) {
        const auto& [from, to] = *std::next(changes.begin(), spread(number, shown, std::ssize(changes)));
        parts.push_back(fmt::format("{} to {}", numberText(from, 4), numberText(to, 4)));
    }
    return (shown < std::ssize(changes) ? "among them " : "") + listed(parts);
}

Pipeline undoingOf(const Lookup& lookup, const Inspection& a, const Inspection& b) {
    // This covers every 8-bit level. A longer table is too long to paste.
    constexpr std::size_t kLongestTable = 256;
    const std::map<double, double> changes = lookup.changes();
    const auto holdsIds = [](const Inspection& side) {
        const Moments& all = side.statistics.all;
        return !isFloat(side.tensor.dtype()) && std::max(all.max, -all.min) < std::numeric_limits<std::int32_t>::max();
    };
    if (!holdsIds(a) || !holdsIds(b) || !lookup.isOneToOne() || changes.size() > kLongestTable)
        return {};
    op::Remap back;
    for (const auto& [from, to] : changes)
        back.table[static_cast<Index>(to)] = static_cast<Index>(from);
    return {back, op::Cast{a.tensor.dtype()}};
}

/// A list of class ids may be stored as floats, as YOLO's is.
bool isListOrMapOfIds(const Inspection& side) {
    const Tensor& tensor = side.tensor;
    const bool isList = tensor.rank() == 1 || (tensor.rank() == 2 && tensor.shape[1] == 1);
    return tensor.dtype() != DType::Bool && (isList || side.meaning.is(Kind::Labels));
}

/// The shift that turns B back into A, if one does.
std::optional<op::ShiftIds> shiftUndoing(const Lookup& lookup) {
    // Two ids may stay unshifted: the background and the ignore index.
    constexpr std::size_t kMostKept = 2;
    const auto isId = [](double value) {
        return value == std::floor(value) && std::abs(value) < std::numeric_limits<std::int32_t>::max();
    };
    const std::map<double, double> changes = lookup.changes();
    const std::set<double> kept = lookup.unchanged();
    // A single changed id always looks like a shift, so at least two are needed.
    if (changes.size() < 2 || kept.size() > kMostKept || !lookup.isOneToOne())
        return std::nullopt;
    const double back = changes.begin()->first - changes.begin()->second;
    const auto follows = [&](const auto& change) { return isId(change.first) && change.first - change.second == back; };
    const auto isOutsideShiftedRange = [&](double id) {
        return isId(id) && (id < changes.begin()->first || id > changes.rbegin()->first);
    };
    if (!isId(back) || !std::ranges::all_of(changes, follows) || !std::ranges::all_of(kept, isOutsideShiftedRange))
        return std::nullopt;
    return op::ShiftIds{static_cast<Index>(back), {kept.begin(), kept.end()}};
}

} // namespace

std::vector<Rewrite> proposeIdShift(const Inspection& a, const Inspection& b, const Control& control) {
    if (a.tensor.shape != b.tensor.shape || !isListOrMapOfIds(a) || !isListOrMapOfIds(b))
        return {};
    const std::vector<Lookup> lookups = lookupsBetween(viewOf(a.tensor, b.axes()), b.view, 1, control);
    const std::optional<op::ShiftIds> back = lookups.empty() ? std::nullopt : shiftUndoing(lookups[0]);
    if (!back)
        return {};
    // B's dtype may be too narrow for A's ids.
    Pipeline undo;
    if (a.tensor.dtype() != b.tensor.dtype())
        undo.add(op::Cast{DType::Int64});
    undo.add(*back);
    if (a.tensor.dtype() != b.tensor.dtype() && a.tensor.dtype() != DType::Int64)
        undo.add(op::Cast{a.tensor.dtype()});
    const std::string except = back->kept.empty() ? "" : fmt::format(", except {}", fmt::join(back->kept, " and "));
    return {
        {.cause = CauseId::Remapped,
         .undo = undo,
         .message = fmt::format("B's ids are A's shifted by {}{}.", -back->by, except),
         .phrase = fmt::format("with its ids shifted by {}", -back->by),
         .advice = capitalized(back->description()) + "; check where B's classes start, and if it has a background."}};
}

std::vector<Rewrite> proposeLookup(const Inspection& a, const Inspection& b, bool fitsALine, const Control& control) {
    // If the shapes agree, both are read with B's axes. Otherwise each is read with its own layout.
    const ImageView ofA = a.tensor.shape == b.tensor.shape ? viewOf(a.tensor, b.axes()) : a.view;
    if (!ofA.sameItemSize(b.view) || ofA.items() != b.view.items())
        return {};
    std::vector<Lookup> lookups = lookupsBetween(ofA, b.view, 1, control);
    if (lookups.empty() && hasColourCount(ofA.channels()))
        lookups = lookupsBetween(ofA, b.view, ofA.channels(), control);
    const auto changing = std::ranges::find_if(lookups, [](const Lookup& one) { return !one.changes().empty(); });
    if (changing == lookups.end() || (!fitsALine && !std::ranges::all_of(lookups, &Lookup::isEvident)))
        return {};
    const std::map<double, double> changes = changing->changes();
    const std::string where = lookups.size() > 1 ? fmt::format(" in channel {}", changing - lookups.begin()) : "";
    return {{.cause = CauseId::Remapped,

             .undo = lookups.size() == 1 ? undoingOf(lookups[0], a, b) : Pipeline{},
             .message = fmt::format("Each value of A has become one value of B, and {}{} changed: {}.",
                                    counted(std::ssize(changes), "value"), where, examplesOf(changes))}};
}

} // namespace ti
