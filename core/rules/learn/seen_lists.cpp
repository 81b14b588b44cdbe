#include "core/rules/learn/seen_lists.hpp"

#include "core/rules/binding.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace ti {
namespace {

/// The indices of a list's members in each sample.
using Membership = std::map<Index, std::set<Index>>;
/// The length of a list in each sample.
using Lengths = std::map<Index, Index>;

/// The tensors whose names fit one pattern, and which may therefore be a list.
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
            members, [&](const auto& member) { return std::ranges::all_of(member.second->observations, test); });
    }

    /// Whether the members share a rank and a dtype. Empty tensors often have a default dtype, so theirs is ignored.
    [[nodiscard]] bool haveSameRankAndDType() const {
        std::set<DType> dtypes;
        return always([&](const SeenTensor::Observation& one) {
            if (elementCount(one.shape) > 0)
                dtypes.insert(one.dtype);
            return std::ssize(one.shape) == first().rank() && dtypes.size() <= 1;
        });
    }

    /// Whether each member is one image. A weight matrix has the shape of a grey image, so rank 2 also needs a name
    /// that suggests an image.
    [[nodiscard]] bool areImages() const {
        const SeenTensor& seen = first();
        if (!seen.holdsImages || seen.rank() > 3)
            return false;
        if (seen.rank() == 2)
            return seen.clues.isCalled({"image", "img", "picture", "frame", "mask"});
        const int channel = seen.axes.channel();
        return always([&](const SeenTensor::Observation& one) {
            return std::ssize(one.shape) == seen.rank() && one.shape[channel] == seen.observations[0].shape[channel];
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
                for (const SeenTensor::Observation& observation : seen.observations) {
                    candidate.membership[observation.sample].insert(place.member);
                    m_memberships[listOf(place.pattern)][observation.sample].insert(place.member);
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

    /// Whether every member of the list has an entry with this pattern, all of the same rank and dtype.
    [[nodiscard]] bool isUniform(const std::string& pattern) const {
        const auto [known, isNew] = m_uniform.try_emplace(pattern);
        if (isNew) {
            const Candidate& candidate = m_candidates.at(pattern);
            const auto countsFromZero = [](const auto& sample) {
                return *sample.second.rbegin() + 1 == std::ssize(sample.second);
            };
            known->second = candidate.membership == m_memberships.at(listOf(pattern)) &&
                            std::ranges::all_of(candidate.membership, countsFromZero) &&
                            candidate.haveSameRankAndDType();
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
            list.addListMember(*seen, member);
        return list;
    }

private:
    void addBatch(const SeenTensor& batch, const std::vector<ListPlace>& places) {
        Lengths items;
        for (const SeenTensor::Observation& observation : batch.observations)
            items[observation.sample] = observation.shape[0];
        m_imageCounts.emplace_back(items, places.empty() ? "*" : listOf(places.front().pattern));
    }

    /// Whether the list has one member for each example of a batch, so that it is shorter in a smaller batch.
    [[nodiscard]] bool countsExamples(const std::string& pattern) const {
        const Candidate& candidate = m_candidates.at(pattern);
        const Lengths lengths = candidate.lengths();
        const auto differs = [&](const auto& sample) { return sample.second != lengths.begin()->second; };
        // A batch is not compared with the list that contains it: a tuple of two views may hold two images each by
        // chance.
        const auto isAsLong = [&](const auto& count) {
            return count.first == lengths && count.second != listOf(pattern);
        };
        return candidate.first().holdsBoxes() || std::ranges::any_of(lengths, differs) ||
               std::ranges::any_of(m_imageCounts, isAsLong);
    }

    std::map<std::string, Candidate> m_candidates;
    std::map<std::string, Membership> m_memberships; ///< Keyed by the list's name.
    /// The image counts of each batch or list of images, with the name of the list that contains the batch, or "*".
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
            notes.push_back(fmt::format("'{}' is left out, since it is missing or differs in some members.",
                                        places.front().pattern));
    }
    return result;
}

} // namespace ti
