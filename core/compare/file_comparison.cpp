#include "core/compare/file_comparison.hpp"

#include "core/base/error.hpp"

#include <map>

namespace ti {
namespace {

Comparison compareEntries(const Source& a, const Entry& entryA, const Source& b, const Entry& entryB,
                          const CompareOptions& options, const Control& control) {
    const auto inspected = [&](const Source& source, const Entry& entry, const InspectOptions& how,
                               const Control& stage) {
        const Tensor tensor = source.load(entry);
        return std::make_shared<const Inspection>(naming(source.name(), [&] { return inspect(tensor, how, stage); }));
    };
    auto first = inspected(a, entryA, options.inspectA, control.stage(0, 0.15));
    auto second = inspected(b, entryB, options.inspectB, control.stage(0.15, 0.3));
    return compare(std::move(first), std::move(second), options.tolerance, control.stage(0.3, 1));
}

std::optional<std::string> keyOfB(const Source& b, const CompareOptions& options) {
    return options.keyB || (options.keyA && b.find(*options.keyA) == nullptr && b.entries().size() == 1) ? options.keyB
                                                                                                         : options.keyA;
}

} // namespace

std::pair<Source, Source> openPair(const Path& a, const Path& b, const OpenOptions& options,
                                   const CompareOptions& keys) {
    Source first = Source::open(a, options);
    Source second = Source::open(b, options);
    if (first.isDump() != second.isDump() && options.dump.shape.empty()) {
        const Tensor lender =
            first.isDump() ? second.load(second.choose(keyOfB(second, keys))) : first.load(first.choose(keys.keyA));
        OpenOptions borrowing = options;
        borrowing.lender = &lender;
        (first.isDump() ? first : second) = Source::open(first.isDump() ? a : b, borrowing);
    }
    return {std::move(first), std::move(second)};
}

bool comparesByName(const Source& a, const Source& b) {
    return a.entries().size() > 1 && b.entries().size() > 1 &&
           std::ranges::any_of(a.entries(), [&](const Entry& entry) { return b.find(entry.name) != nullptr; });
}

void compareSources(const Source& a, const Source& b, const CompareOptions& options,
                    const std::function<void(EntryComparison)>& take, const Control& control) {
    if (options.keyA || options.keyB || !comparesByName(a, b)) {
        const Entry& entry = a.choose(options.keyA);
        take({entry.name, compareEntries(a, entry, b, b.choose(keyOfB(b, options)), options, control)});
        return;
    }
    std::map<std::string_view, const Entry*> unmatched;
    for (const Entry& entry : b.entries())
        unmatched[entry.name] = &entry;
    const auto count = static_cast<double>(a.entries().size());
    double done = 0;
    for (const Entry& entry : a.entries()) {
        EntryComparison result{entry.name, {}, "only in A"};
        if (const auto partner = unmatched.extract(entry.name)) {
            try {
                result = {entry.name, compareEntries(a, entry, b, *partner.mapped(), options,
                                                     control.stage(done / count, (done + 1) / count))};
            } catch (const InputError& error) {
                result.problem = error.what();
            }
        }
        take(std::move(result));
        ++done;
    }
    for (const auto& [name, entry] : unmatched)
        take({entry->name, {}, "only in B"});
}

} // namespace ti
