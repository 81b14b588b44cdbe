#include "core/dataset/copies/copy_finder.hpp"

#include "core/base/error.hpp"
#include "core/dataset/checks/stored_image.hpp"
#include "core/dataset/item_sample.hpp"
#include "core/platform/parallel.hpp"

#include <mutex>

namespace ti {
namespace {

/// These take 200 MiB.
constexpr std::size_t kMostKeptMiniatures = 50'000;

} // namespace

CopyFinder::CopyFinder(const Dataset& dataset)
    : m_dataset(dataset), m_checksums(dataset.items.size()), m_coarse(dataset.items.size()),
      m_miniatures(dataset.items.size() <= kMostKeptMiniatures ? dataset.items.size() : 0) {}

void CopyFinder::add(Index item, std::uint64_t checksum, const std::optional<Miniature>& miniature) {
    m_checksums[item] = checksum;
    if (!miniature)
        return;
    m_coarse[item] = miniature->coarse();
    if (!m_miniatures.empty())
        m_miniatures[item] = *miniature;
}

std::vector<Copy> CopyFinder::exactCopies() const {
    std::vector<Index> order = countingUp(std::ssize(m_checksums));
    std::erase_if(order, [&](Index item) { return m_checksums[item] == 0; });
    std::ranges::stable_sort(order, {}, [&](Index item) { return m_checksums[item]; });
    std::vector<Copy> copies;
    for (std::size_t at = 1, first = 0; at < order.size(); ++at) {
        if (m_checksums[order[at]] == m_checksums[order[first]])
            copies.push_back({order[at], order[first]});
        else
            first = at;
    }
    return copies;
}

std::optional<Miniature> CopyFinder::miniatureOf(Index item, const Control& control) const {
    if (!m_miniatures.empty())
        return m_miniatures[item];
    try {
        const std::shared_ptr<const Sample> file = openDatasetFile(m_dataset, m_dataset.items[item].image, control);
        const Tensor image = file->tensor(file->main(), control);
        if (const std::optional<ImageStorage> storage = ImageStorage::of(image))
            return Miniature::of(coloursOf(image, *storage), image.imageFile.value().exifOrientation);
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt; // It has changed since it was read.
    }
}

std::optional<Alignment> CopyFinder::verify(Index original, Index item, Flip flip, const Control& control) const {
    const std::optional<Alignment> coarse = alignCoarsely(m_coarse[original].value(), m_coarse[item].value(), flip);
    if (!coarse)
        return std::nullopt;
    const std::optional<Miniature> first = miniatureOf(original, control);
    const std::optional<Miniature> second = miniatureOf(item, control);
    return first && second ? verifyCopy(*first, *second, *coarse) : std::nullopt;
}

std::vector<Copy> CopyFinder::find(const Control& control) const {
    std::vector<Copy> copies = exactCopies();
    std::vector<bool> isExactCopy(m_checksums.size());
    for (const Copy& copy : copies)
        isExactCopy[copy.item] = true;
    std::vector<Index> items = countingUp(std::ssize(m_checksums));
    std::erase_if(items, [&](Index item) { return isExactCopy[item] || !m_coarse[item]; });

    std::vector<Spectrum> spectra(items.size());
    std::vector<std::uint8_t> roles(items.size());
    parallelFor(std::ssize(items), control.stage(0, 0.1), [&](Index number) {
        spectra[number] = Spectrum::of(m_coarse[items[number]].value());
        roles[number] = static_cast<std::uint8_t>(m_dataset.roleOf(items[number]));
    });
    const std::vector<Candidates> candidates = findCandidates(spectra, roles, control.stage(0.1, 0.5));
    std::mutex mutex;
    parallelFor(std::ssize(items), control.stage(0.5, 1), [&](Index number) {
        for (const auto& kept : {candidates[number].inEarlierParts, candidates[number].inOwnPart})
            for (const Candidate& candidate : kept) {
                if (candidate.number < 0)
                    break;
                const Index original = items[candidate.number];
                if (const std::optional<Alignment> found =
                        verify(original, items[number], candidate.flip, control.silent())) {
                    const std::scoped_lock lock(mutex);
                    copies.push_back({items[number], original, found});
                    break;
                }
            }
    });
    std::ranges::sort(copies, {}, [](const Copy& copy) { return std::pair(copy.item, copy.original); });
    return copies;
}

} // namespace ti
