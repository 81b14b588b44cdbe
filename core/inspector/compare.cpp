#include "core/base/error.hpp"
#include "core/compare/entry_pairs.hpp"
#include "core/inspector/inspector.hpp"

namespace ti {
namespace {

/// Two tensors are compared as they are stored, whatever their kinds are.
std::shared_ptr<const Inspection> storedOf(const InspectedSample& side) {
    return side.inspection->stored ? side.inspection->stored : side.inspection;
}

InspectOptions asStored(InspectOptions options) {
    options.reach = Reach::Stored;
    return options;
}

/// Entries are paired by name where that is possible, and otherwise as their layers are.
std::vector<EntryPair> pairsOfLayers(const Source& a, const Source& b, const ModelComparison& models) {
    std::vector<EntryPair> pairs;
    for (const Entry& entry : b.entries()) {
        const auto layer = std::ranges::find(models.layers, entry.name, &ComparedLayer::nameInB);
        const Entry* named = a.find(entry.name);
        pairs.push_back({named != nullptr || layer == models.layers.end() ? named : a.find(layer->nameInA), &entry});
    }
    for (const Entry& entry : a.entries())
        if (std::ranges::count(pairs, &entry, &EntryPair::a) == 0)
            pairs.push_back({&entry, nullptr});
    return pairs;
}

} // namespace

Compared Inspector::compare(const InspectedSample& a, const InspectedSample& b, Tolerance tolerance,
                            Effort effort) const {
    const Sources sources{a.sample->sharedSource(), b.sample->sharedSource()};
    const auto work = [&] {
        return std::make_shared<const Comparison>(ti::compare(storedOf(a), storedOf(b), tolerance, m_control, effort));
    };
    return {sources, read(sources, [&] { return naming(sources[0]->name() + " and " + sources[1]->name(), work); })};
}

bool Inspector::comparesEntries(const Source& a, const Source& b) {
    return areComparedByEntries(a, b);
}

void Inspector::compare(const SourcePtr& a, const SourcePtr& b, const CompareOptions& options,
                        const std::function<void(EntryComparison)>& take) const {
    const auto compareEntries = [&](const Inspector& part, const Entry& entryA, const Entry& entryB) {
        // The share of the time that inspecting one side takes.
        constexpr double kSide = 0.15;
        const Inspector quiet(m_control.silent());
        const InspectedSample first = part.stage(0, kSide).inspect(quiet.load(a, entryA), asStored(options.inspectA));
        const InspectedSample second =
            part.stage(kSide, 2 * kSide).inspect(quiet.load(b, entryB), asStored(options.inspectB));
        const Effort effort = !options.layers || options.layers->divergesAt(entryB.name) ? Effort::Full : Effort::Least;
        return EntryComparison{entryA.name,
                               *part.stage(2 * kSide, 1).compare(first, second, options.tolerance, effort).comparison,
                               "", entryB.name};
    };
    if (options.keyA || options.keyB || !comparesEntries(*a, *b)) {
        const Entry& entryA = a->choose(options.keyA);
        take(compareEntries(*this, entryA, b->choose(options.keyIn(*b))));
        return;
    }

    const auto comparePair = [&](const Inspector& part, const EntryPair& pair) -> EntryComparison {
        if (pair.a == nullptr)
            return {pair.b->name, {}, "only in B"};
        if (pair.b == nullptr)
            return {pair.a->name, {}, "only in A"};
        // One unreadable entry is a result like any other, whereas a changed file ends the whole comparison.
        try {
            return compareEntries(part, *pair.a, *pair.b);
        } catch (const InputError& error) {
            return {pair.a->name, {}, error.what(), pair.b->name};
        }
    };
    const std::vector<EntryPair> pairs = read({a, b}, [&] {
        return options.layers ? pairsOfLayers(*a, *b, *options.layers) : entryPairsOf(*a, *b, m_control);
    });
    const auto count = static_cast<double>(pairs.size());
    for (double done = 0; const EntryPair& pair : pairs) {
        take(read({a, b}, [&] { return comparePair(stage(done / count, (done + 1) / count), pair); }));
        ++done;
    }
}

} // namespace ti
