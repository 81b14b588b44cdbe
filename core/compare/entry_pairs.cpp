#include "core/compare/entry_pairs.hpp"

#include "core/base/error.hpp"
#include "core/platform/parallel.hpp"

#include <map>
#include <set>

namespace ti {
namespace {

bool haveNameInCommon(const Source& a, const Source& b) {
    return std::ranges::any_of(a.entries(), [&](const Entry& entry) { return b.find(entry.name) != nullptr; });
}

/// Pairs the entries of two containers whose names do not match, such as `image` and `input_0`.
class ValueMatcher {
public:
    ValueMatcher(const Source& a, const Source& b, const Control& control) : m_a(a), m_b(b), m_control(control) {
        for (const Entry& entry : b.entries())
            if (entry.problem.empty())
                m_unpaired[elementCount(entry.shape)].push_back(&entry);
    }

    /// Removes and returns the unpaired entry of B with the most similar values. Returns null if none is similar.
    const Entry* takeMostSimilar(const Entry& entry) {
        // A checkpoint has hundreds of entries of one size, and the other checkpoint has them in about the same order.
        constexpr std::size_t kMostCandidates = 256;
        // Unrelated entries are at a distance of about 0.7.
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

    /// Removes and returns B's first unpaired entry of this shape, or else of this size. Returns null if none is left.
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
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the comparison reports the error.
        }
        return sample->second;
    }

    /// The relative distance between values sampled from the two entries, from 0 for equal values to 1.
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
    std::map<Index, std::vector<const Entry*>> m_unpaired; ///< B's unpaired entries, by element count.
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
        pairs.push_back({&entry, entry.problem.empty() ? matcher.takeMostSimilar(entry) : nullptr});
    for (EntryPair& pair : pairs)
        if (pair.b == nullptr && pair.a->problem.empty())
            pair.b = matcher.takeOfSameSize(*pair.a);
    // The main images of the two containers are paired even if their sizes differ.
    EntryPair& images = *std::ranges::find(pairs, &a.choose(), &EntryPair::a);
    if (images.b == nullptr && std::ranges::count(pairs, &b.choose(), &EntryPair::b) == 0)
        images.b = &b.choose();
    return pairs;
}

} // namespace

bool areComparedByEntries(const Source& a, const Source& b) {
    if (a.entries().size() < 2 || b.entries().size() < 2)
        return false;
    // The later pages of an image file are often previews, so only its first page counts unless the names match.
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
    std::erase_if(pairs, [&](const EntryPair& pair) {
        return (pair.a == nullptr || a.isMetadata(*pair.a)) && (pair.b == nullptr || b.isMetadata(*pair.b));
    });
    return pairs;
}

} // namespace ti
