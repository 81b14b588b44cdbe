#include "core/base/text.hpp"
#include "core/compare/rewrites/rewrite.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/remap.hpp"

#include <fmt/core.h>

#include <map>
#include <set>
#include <unordered_map>

namespace ti {
namespace {

/// What each value of A has become.
class Lookup {
public:
    /// False once a value has become two, or there are too many for a table.
    bool add(double from, double to) {
        constexpr std::size_t kMostEntries = 1 << 16;
        if (std::isnan(from) || std::isnan(to))
            return std::isnan(from) && std::isnan(to);
        Result& result = m_table.try_emplace(from, Result{to}).first->second;
        ++result.count;
        return result.value == to && m_table.size() <= kMostEntries;
    }

    /// The entries that change something, by their value in A.
    [[nodiscard]] std::map<double, double> changes() const {
        std::map<double, double> changed;
        for (const auto& [from, result] : m_table)
            if (from != result.value)
                changed[from] = result.value;
        return changed;
    }

    [[nodiscard]] Index distinctResults() const {
        std::set<double> results;
        for (const auto& [from, result] : m_table)
            results.insert(result.value);
        return std::ssize(results);
    }

    /// Values that occur once each fit a table whatever was done to them, and a constant fits any.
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

/// One table for all channels, or one for each. Empty if there is none.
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
    // Every 8-bit level; a longer table is no code to paste.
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

} // namespace

std::vector<Rewrite> proposeLookup(const Inspection& a, const Inspection& b, bool fitsALine, const Control& control) {
    // Element for element if the shapes agree, and else picture for picture.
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
