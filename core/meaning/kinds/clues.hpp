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
    /// Whether the name's main noun is one of these words. That noun is "bbox" in "gt_bbox", but "weights" in
    /// "bbox_weights".
    [[nodiscard]] bool isCalled(std::initializer_list<std::string_view> words) const;
    /// Whether the entry has no meaningful name: only a number, or a default such as NumPy's "arr_0".
    [[nodiscard]] bool isUnnamed() const { return m_noun.empty() || m_noun == "arr" || m_noun == "x"; }

    [[nodiscard]] bool namesImages() const;
    [[nodiscard]] bool namesBoxes() const;
    [[nodiscard]] bool namesKeypoints() const;
    [[nodiscard]] bool namesLabelMap() const;
    [[nodiscard]] bool namesClasses() const;
    /// Whether the name is that of a padding or attention mask, which follows no object's outline.
    [[nodiscard]] bool namesPadding() const;

    [[nodiscard]] const std::string& axisLetters() const { return m_axisLetters; }

private:
    std::vector<std::string> m_words;
    std::string m_noun;
    std::string m_axisLetters;
};

/// A name without the words that say what the entry holds. Entries with the same result describe the same objects:
/// "gt_boxes" and "gt_labels", or "0.boxes" and "0.class_labels", but not "boxes" and "rois".
[[nodiscard]] std::string objectGroupOf(std::string_view name);

} // namespace ti
