#include "core/base/error.hpp"
#include "core/inspector/inspector.hpp"

#include <map>

namespace ti {
namespace {

/// Two tensors are compared as they are stored, whatever each is taken for.
std::shared_ptr<const Inspection> storedOf(const Examined& side) {
    return side.inspection->stored ? side.inspection->stored : side.inspection;
}

InspectOptions asStored(InspectOptions options) {
    options.reach = Reach::Stored;
    return options;
}

} // namespace

Compared Inspector::compare(const Examined& a, const Examined& b, Tolerance tolerance) const {
    const Sources sources{a.sample->sharedSource(), b.sample->sharedSource()};
    const auto work = [&] {
        return std::make_shared<const Comparison>(ti::compare(storedOf(a), storedOf(b), tolerance, m_control));
    };
    return {sources, read(sources, [&] { return naming(sources[0]->name() + " and " + sources[1]->name(), work); })};
}

bool Inspector::comparesByName(const Source& a, const Source& b) {
    return a.entries().size() > 1 && b.entries().size() > 1 &&
           std::ranges::any_of(a.entries(), [&](const Entry& entry) { return b.find(entry.name) != nullptr; });
}

void Inspector::compare(const SourcePtr& a, const SourcePtr& b, const CompareOptions& options,
                        const std::function<void(EntryComparison)>& take) const {
    const auto compareEntries = [&](const Inspector& part, const Entry& entryA, const Entry& entryB) {
        // The share of the time that inspecting one side takes.
        constexpr double kSide = 0.15;
        const Inspector quiet(m_control.silent());
        const Examined first = part.stage(0, kSide).inspect(quiet.load(a, entryA), asStored(options.inspectA));
        const Examined second = part.stage(kSide, 2 * kSide).inspect(quiet.load(b, entryB), asStored(options.inspectB));
        return EntryComparison{entryA.name,
                               *part.stage(2 * kSide, 1).compare(first, second, options.tolerance).comparison};
    };
    if (options.keyA || options.keyB || !comparesByName(*a, *b)) {
        const Entry& entryA = a->choose(options.keyA);
        take(compareEntries(*this, entryA, b->choose(options.keyIn(*b))));
        return;
    }

    std::map<std::string_view, const Entry*> unmatched;
    for (const Entry& entry : b->entries())
        unmatched[entry.name] = &entry;
    const auto count = static_cast<double>(a->entries().size());
    double done = 0;
    for (const Entry& entry : a->entries()) {
        EntryComparison result{entry.name, {}, "only in A"};
        // One unreadable entry is a result like any other, whereas a changed file ends the whole comparison.
        guard({a, b}, [&] {
            try {
                if (const auto partner = unmatched.extract(entry.name))
                    result = compareEntries(stage(done / count, (done + 1) / count), entry, *partner.mapped());
            } catch (const InputError& error) {
                result.problem = error.what();
            }
        });
        take(std::move(result));
        ++done;
    }
    for (const auto& [name, entry] : unmatched)
        take({entry->name, {}, "only in B"});
}

} // namespace ti
