#include "core/compare/entry_pairs.hpp"

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

#include <map>
#include <set>

namespace ti {
namespace {

bool haveNameInCommon(const Source& a, const Source& b) {
    return std::ranges::any_of(a.entries(), [&](const Entry& entry) { return b.find(entry.name) != nullptr; });
}

/// Pairs the entries of containers whose names say nothing, such as `image` and `input_0`.
class ValueMatcher {
public:
    ValueMatcher(const Source& a, const Source& b, const Control& control) : m_a(a), m_b(b), m_control(control) {
        for (const Entry& entry : b.entries())
            if (entry.problem.empty())
                m_unpaired[elementCount(entry.shape)].push_back(&entry);
    }

    /// Takes the one of B's entries whose values are most like this one's. Null if none is like it.
    const Entry* takeAlike(const Entry& entry) {
        // A checkpoint has hundreds of one size, and its counterpart has them in about the same order.
        constexpr std::size_t kMostCandidates = 256;
        // Unrelated values are about 0.7 apart.
        double nearest = 0.3;
        const Entry* partner = nullptr;
        std::vector<const Entry*>& candidates = m_unpaired[elementCount(entry.shape)];
        for (const Entry* other : std::span(candidates).first(std::min(candidates.size(), kMostCandidates))) {
            if (const double distance = distanceBetween(entry, *other); distance < nearest) {
                nearest = distance;
                partner = other;
            }
        }
        std::erase(candidates, partner);
        return partner;
    }

    /// Takes the first of B's entries with this shape, or else with as many elements. Null if none is left.
    const Entry* takeOfSameSize(const Entry& entry) {
        std::vector<const Entry*>& candidates = m_unpaired[elementCount(entry.shape)];
        if (candidates.empty())
            return nullptr;
        const auto sameShape = std::ranges::find(candidates, entry.shape, &Entry::shape);
        const Entry* partner = sameShape != candidates.end() ? *sameShape : candidates.front();
        std::erase(candidates, partner);
        return partner;
    }

private:
    const std::vector<double>& sampleOf(const Source& source, const Entry& entry) {
        constexpr Index kSampledValues = 64;
        const auto [sample, isNew] = m_samples.try_emplace(&entry);
        if (!isNew)
            return sample->second;
        try {
            const Tensor tensor = source.load(entry, m_control.silent());
            for (Index number = 0; number < kSampledValues && tensor.size() > 0; ++number)
                sample->second.push_back(tensor.at(unravel(scatter(number, tensor.size()), tensor.shape)));
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): comparing it will say why.
        }
        return sample->second;
    }

    /// From 0 for equal samples to 1.
    double distanceBetween(const Entry& ofA, const Entry& ofB) {
        m_control.throwIfCancelled();
        const std::vector<double>& a = sampleOf(m_a, ofA);
        const std::vector<double>& b = sampleOf(m_b, ofB);
        if (a.size() != b.size())
            return 1;
        double gaps = 0;
        double sizes = 0;
        for (std::size_t at = 0; at < a.size(); ++at) {
            gaps += std::abs(a[at] - b[at]);
            sizes += std::abs(a[at]) + std::abs(b[at]);
        }
        return gaps == 0 ? 0 : gaps / sizes;
    }

    const Source& m_a;
    const Source& m_b;
    const Control& m_control;
    std::map<Index, std::vector<const Entry*>> m_unpaired; ///< B's, by their count of elements.
    std::map<const Entry*, std::vector<double>> m_samples;
};

std::vector<EntryPair> pairsByName(const Source& a, const Source& b) {
    std::vector<EntryPair> pairs;
    for (const Entry& entry : a.entries())
        pairs.push_back({&entry, b.find(entry.name)});
    return pairs;
}

std::vector<EntryPair> pairsByValues(const Source& a, const Source& b, const Control& control) {
    ValueMatcher matcher(a, b, control);
    std::vector<EntryPair> pairs;
    for (const Entry& entry : a.entries())
        pairs.push_back({&entry, entry.problem.empty() ? matcher.takeAlike(entry) : nullptr});
    for (EntryPair& pair : pairs)
        if (pair.b == nullptr && pair.a->problem.empty())
            pair.b = matcher.takeOfSameSize(*pair.a);
    // The images belong together even if they have other sizes.
    EntryPair& images = *std::ranges::find(pairs, &a.choose(), &EntryPair::a);
    if (images.b == nullptr && std::ranges::count(pairs, &b.choose(), &EntryPair::b) == 0)
        images.b = &b.choose();
    return pairs;
}

} // namespace

bool areComparedByEntries(const Source& a, const Source& b) {
    if (a.entries().size() < 2 || b.entries().size() < 2)
        return false;
    // An image file's further pages are often previews, so against anything else it is its first.
    return haveNameInCommon(a, b) || (!a.holdsImages() && !b.holdsImages());
}

std::vector<EntryPair> entryPairsOf(const Source& a, const Source& b, const Control& control) {
    std::vector<EntryPair> pairs = haveNameInCommon(a, b) ? pairsByName(a, b) : pairsByValues(a, b, control);
    std::set<const Entry*> paired;
    for (const EntryPair& pair : pairs)
        paired.insert(pair.b);
    for (const Entry& entry : b.entries())
        if (!paired.contains(&entry))
            pairs.push_back({nullptr, &entry});
    return pairs;
}

} // namespace ti
