#include "core/meaning/kinds/clues.hpp"

#include "core/base/strings.hpp"

#include <algorithm>
#include <cctype>

namespace ti {
namespace {

/// The words of a text in lower case. It is split at anything but a letter, and at the capitals of camelCase.
std::vector<std::string> wordsIn(std::string_view text) {
    std::string spaced;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto letter = static_cast<unsigned char>(text[at]);
        if (at > 0 && std::isupper(letter) != 0 && std::islower(static_cast<unsigned char>(text[at - 1])) != 0)
            spaced += ' ';
        spaced += std::isalpha(letter) != 0 ? text[at] : ' ';
    }
    return split(lowered(spaced), " ");
}

bool isAmong(const std::string& word, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view known) {
        const std::string_view ending = std::string_view(word).substr(std::min(known.size(), word.size()));
        return word.starts_with(known) && (ending.empty() || ending == "s" || ending == "es");
    });
}

/// Whether the word can follow the main noun without changing what the entry is, as in "boxes_xyxy".
bool onlyQualifies(const std::string& word) {
    return isAmong(word, {"xyxy", "xywh", "cxcywh", "xyxyn", "xywhn", "norm", "normalized", "gt", "true", "tensor",
                          "batch", "data", "list", "padded"});
}

} // namespace

Clues::Clues(std::string_view name) {
    for (const std::string& part : split(name, "./"))
        if (std::vector<std::string> words = wordsIn(part); !words.empty())
            m_words = std::move(words);
    const auto noun = std::find_if_not(m_words.rbegin(), m_words.rend(), onlyQualifies);
    if (noun != m_words.rend())
        m_noun = *noun;
}

Clues::Clues(const Entry& entry) : Clues(entry.name) {
    m_axisLetters = entry.axisLetters;
    const Clues described(entry.description);
    m_words.insert(m_words.end(), described.m_words.begin(), described.m_words.end());
    if (!described.m_noun.empty())
        m_noun = described.m_noun;
}

bool Clues::says(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(m_words, [&](const std::string& word) { return isAmong(word, words); });
}

bool Clues::isCalled(std::initializer_list<std::string_view> words) const {
    return isAmong(m_noun, words);
}

bool Clues::namesImages() const {
    return says({"image", "img", "pixel", "photo", "picture", "rgb", "frame", "video", "view", "crop"});
}

bool Clues::namesBoxes() const {
    return isCalled({"box", "bbox", "roi"}) && !says({"rotated", "oriented"});
}

bool Clues::namesKeypoints() const {
    return isCalled({"keypoint", "kpt", "kp", "landmark", "joint"}) || (isCalled({"point"}) && says({"key"}));
}

bool Clues::namesLabelMap() const {
    return says({"mask", "seg", "segmentation", "semantic", "label", "annotation"});
}

bool Clues::namesClasses() const {
    return isCalled({"label", "cls", "class", "category", "categorie", "y", "target"}) ||
           (isCalled({"id", "idx"}) && says({"class", "category", "label"}));
}

bool Clues::namesPadding() const {
    return says({"mask"}) && says({"pixel", "attention", "attn", "padding", "pad", "valid"});
}

std::string objectGroupOf(std::string_view name) {
    std::vector<std::string> path = split(name, "./");
    while (!path.empty() && wordsIn(path.back()).empty()) // Drops list indices.
        path.pop_back();
    if (path.empty())
        return "";
    std::vector<std::string> words = wordsIn(path.back());
    std::erase_if(words, [](const std::string& word) {
        return isAmong(word, {"box", "bbox", "label", "class", "cls", "category", "categorie", "id", "mask", "keypoint",
                              "kpt", "xyxy", "xywh", "cxcywh"});
    });
    path.back() = joined(words, "_");
    return joined(path, ".");
}

} // namespace ti
