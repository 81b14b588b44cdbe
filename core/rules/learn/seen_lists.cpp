#include "core/rules/learn/seen_lists.hpp"

#include "core/rules/binding.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace ti {
namespace {

/// By sample, the numbers of the members.
using Membership = std::map<Index, std::set<Index>>;
/// By sample, how many there are.
using Lengths = std::map<Index, Index>;

/// The tensors whose names fit one pattern.
struct Candidate {
    std::map<Index, const SeenTensor*> members;
    Membership membership;

    [[nodiscard]] const SeenTensor& first() const { return *members.begin()->second; }

    [[nodiscard]] Lengths lengths() const {
        Lengths bySample;
        for (const auto& [sample, numbers] : membership)
            bySample[sample] = std::ssize(numbers);
        return bySample;
    }

    template <class Test>
    [[nodiscard]] bool always(const Test& test) const {
        return std::ranges::all_of(
            members, [&](const auto& member) { return std::ranges::all_of(member.second->sightings, test); });
    }

    /// An empty tensor often has a type that nobody chose.
    [[nodiscard]] bool areAlike() const {
        std::set<DType> dtypes;
        return always([&](const SeenTensor::Sighting& one) {
            if (elementCount(one.shape) > 0)
                dtypes.insert(one.dtype);
            return std::ssize(one.shape) == first().rank() && dtypes.size() <= 1;
        });
    }

    /// Each is one image. A table of weights has the shape of a grey one, so that needs a name to show it.
    [[nodiscard]] bool areImages() const {
        const SeenTensor& seen = first();
        if (!seen.holdsImages || seen.rank() > 3)
            return false;
        if (seen.rank() == 2)
            return seen.clues.isCalled({"image", "img", "picture", "frame", "mask"});
        const int channel = seen.axes.channel();
        return always([&](const SeenTensor::Sighting& one) {
            return std::ssize(one.shape) == seen.rank() && one.shape[channel] == seen.sightings[0].shape[channel];
        });
    }
};

class ListFinder {
public:
    explicit ListFinder(const std::vector<SeenTensor>& all) {
        for (const SeenTensor& seen : all) {
            const std::vector<ListPlace> places = listPlacesOf(seen.name);
            for (const ListPlace& place : places) {
                Candidate& candidate = m_candidates[place.pattern];
                candidate.members[place.member] = &seen;
                for (const SeenTensor::Sighting& sighting : seen.sightings) {
                    candidate.membership[sighting.sample].insert(place.member);
                    m_memberships[listOf(place.pattern)][sighting.sample].insert(place.member);
                }
            }
            if (seen.holdsImages && isBatched(seen.axes.layout()))
                addBatch(seen, places);
        }
        for (const auto& [pattern, candidate] : m_candidates)
            if (isUniform(pattern) && candidate.areImages())
                m_imageCounts.emplace_back(candidate.lengths(), "*");
        for (const auto& [pattern, candidate] : m_candidates)
            if (isUniform(pattern) && countsExamples(pattern))
                m_lists.insert(listOf(pattern));
    }

    [[nodiscard]] bool isInList(const ListPlace& place) const { return m_lists.contains(listOf(place.pattern)); }

    /// Whether every member of the list has it, and all alike.
    [[nodiscard]] bool isUniform(const std::string& pattern) const {
        const auto [known, isNew] = m_uniform.try_emplace(pattern);
        if (isNew) {
            const Candidate& candidate = m_candidates.at(pattern);
            const auto countsFromNought = [](const auto& sample) {
                return *sample.second.rbegin() + 1 == std::ssize(sample.second);
            };
            known->second = candidate.membership == m_memberships.at(listOf(pattern)) &&
                            std::ranges::all_of(candidate.membership, countsFromNought) && candidate.areAlike();
        }
        return known->second;
    }

    [[nodiscard]] SeenTensor joinedAs(const std::string& pattern) const {
        const Candidate& candidate = m_candidates.at(pattern);
        const SeenTensor& first = candidate.first();
        SeenTensor list{.name = pattern,
                        .clues = first.clues,
                        .axes = first.axes,
                        .list = listOf(pattern),
                        .holdsImages = first.holdsImages};
        for (const auto& [member, seen] : candidate.members)
            list.absorb(*seen, member);
        return list;
    }

private:
    void addBatch(const SeenTensor& batch, const std::vector<ListPlace>& places) {
        Lengths items;
        for (const SeenTensor::Sighting& sighting : batch.sightings)
            items[sighting.sample] = sighting.shape[0];
        m_imageCounts.emplace_back(items, places.empty() ? "*" : listOf(places.front().pattern));
    }

    /// Whether its members are a batch's examples, which a shorter batch has fewer of.
    [[nodiscard]] bool countsExamples(const std::string& pattern) const {
        const Candidate& candidate = m_candidates.at(pattern);
        const Lengths lengths = candidate.lengths();
        const auto differs = [&](const auto& sample) { return sample.second != lengths.begin()->second; };
        // The two views in a tuple are as many as the images of each only by chance.
        const auto isAsLong = [&](const auto& count) {
            return count.first == lengths && count.second != listOf(pattern);
        };
        return candidate.first().holdsBoxes() || std::ranges::any_of(lengths, differs) ||
               std::ranges::any_of(m_imageCounts, isAsLong);
    }

    std::map<std::string, Candidate> m_candidates;
    std::map<std::string, Membership> m_memberships; ///< By list.
    /// Of each batch or list of images, with the numbered sequence that a batch is itself in, or "*" for none.
    std::vector<std::pair<Lengths, std::string>> m_imageCounts;
    std::set<std::string> m_lists;
    mutable std::map<std::string, bool> m_uniform;
};

} // namespace

std::vector<SeenTensor> withListsJoined(const std::vector<SeenTensor>& all, std::vector<std::string>& notes) {
    const ListFinder finder(all);
    std::vector<SeenTensor> result;
    std::set<std::string> done;
    for (const SeenTensor& seen : all) {
        std::vector<ListPlace> places = listPlacesOf(seen.name);
        std::erase_if(places, [&](const ListPlace& place) { return !finder.isInList(place); });
        const auto uniform =
            std::ranges::find_if(places, [&](const ListPlace& place) { return finder.isUniform(place.pattern); });
        if (places.empty())
            result.push_back(seen);
        else if (uniform != places.end() && done.insert(uniform->pattern).second)
            result.push_back(finder.joinedAs(uniform->pattern));
        else if (uniform == places.end() && done.insert(places.front().pattern).second)
            notes.push_back(
                fmt::format("'{}' is left out, since not every member has it alike.", places.front().pattern));
    }
    return result;
}

} // namespace ti
