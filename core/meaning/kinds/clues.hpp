#pragma once

#include "core/io/entry.hpp"
#include "core/meaning/kind.hpp"

#include <optional>

namespace ti {

/// What an entry's name and its file say about it, apart from its shape and values.
class Clues {
public:
    Clues() = default;
    explicit Clues(const Entry& entry);
    explicit Clues(std::string_view name);

    /// Whether the last part of the name that is no number, or the file's description, has one of these words.
    /// A plural counts.
    [[nodiscard]] bool says(std::initializer_list<std::string_view> words) const;
    /// The same for the word that says what the thing is: "bbox" in "gt_bbox", but not in "bbox_weights".
    [[nodiscard]] bool isCalled(std::initializer_list<std::string_view> words) const;
    /// Whether the name says nothing: it is a number, or one that NumPy makes up.
    [[nodiscard]] bool isUnnamed() const { return m_noun.empty() || m_noun == "arr" || m_noun == "x"; }

    [[nodiscard]] bool namesImages() const;
    [[nodiscard]] bool namesBoxes() const;
    [[nodiscard]] bool namesKeypoints() const;
    [[nodiscard]] bool namesLabelMap() const;
    [[nodiscard]] bool namesClasses() const;
    /// A mask of what is real and what is padding, which has no outline to follow.
    [[nodiscard]] bool namesPadding() const;

    [[nodiscard]] const std::string& axisLetters() const { return m_axisLetters; }

private:
    std::vector<std::string> m_words;
    std::string m_noun;
    std::string m_axisLetters;
};

/// What is left of a name without the words that say what it holds. Entries with the same family are about the same
/// objects: "gt_boxes" and "gt_labels", or "0.boxes" and "0.class_labels", but not "boxes" and "rois".
[[nodiscard]] std::string familyOf(std::string_view name);

} // namespace ti
