#include "core/dataset/checks/majority_checks.hpp"

#include "core/base/strings.hpp"
#include "core/rules/majority/majority_text.hpp"

#include <fmt/core.h>

namespace ti {

UsualItem::UsualItem(std::span<const ItemFacts> sample) {
    constexpr Index kFewestAgreeing = 4;
    std::map<ImageStorage, Index> byStorage;
    std::map<FindingId, Index> byGuess;
    std::vector<const FileTraits*> tensors;
    Index images = 0;
    for (const ItemFacts& facts : sample) {
        if (facts.traits)
            tensors.push_back(&*facts.traits);
        if (facts.storage) {
            ++images;
            ++byStorage[*facts.storage];
        }
        for (const Finding& guess : facts.guesses)
            ++byGuess[guess.id];
    }
    for (const auto& [storage, count] : byStorage)
        if (count >= kFewestAgreeing && isClearlyMost(count, images))
            m_storage = storage;
    for (const auto& [id, count] : byGuess)
        if (count >= kFewestAgreeing && 2 * count > images)
            m_commonGuesses.push_back(id);
    m_tensors = Majority::of(tensors);
    m_text = majorityText(m_tensors, std::ssize(tensors), std::ssize(sample));
}

bool UsualItem::check(Index item, const ItemFacts& facts, DefectLog& log) const {
    for (const Finding& guess : facts.guesses)
        if (std::ranges::count(m_commonGuesses, guess.id) > 0)
            log.add(guess, capitalized(std::string(guess.kind().shortTitle)), {item, guess.message()});
    if (m_storage && facts.storage && facts.storage != m_storage) {
        using enum ImageStorage::Colours;
        const bool hasOneChannel = facts.storage == ImageStorage{Grey} || facts.storage == ImageStorage{Palette};
        log.add(hasOneChannel && m_storage == ImageStorage{Rgb} ? Defect::GreyAmongColour : Defect::OtherStorage,
                {item, fmt::format("{}, where most are {}", facts.storage->title(), m_storage->title())});
    }
    if (!facts.traits)
        return false;
    std::vector<std::string> differences;
    for (const Outlier outlier : m_tensors.outliersOf(*facts.traits))
        differences.push_back(outlierText(outlier, *facts.traits, m_tensors));
    if (!differences.empty())
        log.add(Defect::OtherTensor, {item, joined(differences, "; ")});
    return !differences.empty();
}

} // namespace ti
