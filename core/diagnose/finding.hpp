#pragma once

#include "core/diagnose/script.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// A fault is something that no healthy pipeline produces. A risk may be intended.
enum class Severity : std::uint8_t { Fault, Risk };

[[nodiscard]] inline std::string_view nameOf(Severity severity) {
    return severity == Severity::Fault ? "fault" : "risk";
}

struct Finding {
    std::string id;
    Severity severity = Severity::Risk;
    std::string title;    ///< A clause that can stand as a sentence: "the values were divided by 255 twice".
    std::string evidence; ///< What a person can check.
    Action fix;
    bool undone = false; ///< Whether the corrected preview undoes it.
    std::vector<Index> items;
    std::optional<Rect> region; ///< Where to look, in the first of `items`.

    [[nodiscard]] bool isFault() const { return severity == Severity::Fault; }
    [[nodiscard]] std::string message() const;
};

/// Worst first, and otherwise in the order given.
void sortFindings(std::vector<Finding>& findings);

/// Something that was expected of a tensor and does not hold.
struct Mismatch {
    std::string key;
    std::string expected;
    std::string got;
    std::string note;
    std::string tensor;         ///< Its name in a contract.
    std::optional<Shape> index; ///< The first offending element.

    /// "[expected X got Y]".
    [[nodiscard]] std::string text() const;
};

} // namespace ti
