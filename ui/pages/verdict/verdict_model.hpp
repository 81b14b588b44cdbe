#pragma once

#include "core/report/verdict.hpp"
#include "ui/state/document.hpp"

namespace ti::ui {

/// What the right-hand column says about one document.
struct VerdictModel {
    struct Line {
        Tone tone = Tone::Neutral;
        QString text;
        QString detail;
        QString name;                        ///< The finding's id, or the rule's tensor and key.
        std::function<void(Document&)> show; ///< Goes to where it is; empty if that is nowhere in particular.
    };

    Tone tone = Tone::Neutral;
    VerdictWords words;
    const Action* action = nullptr; ///< Of the document's inspection.
    std::optional<Line> worst;      ///< The verdict's own finding, with the words for going there.
    std::vector<Line> problems;     ///< The others, and what is not as expected.
    std::vector<Line> checks;
    std::vector<Line> evidence;
    std::vector<Line> otherRules; ///< Those of the contract that do not fail.
    QString block;
    std::optional<Line> notice; ///< That the file is stale, or has no header.

    /// `document` may be null, or not yet read.
    [[nodiscard]] static VerdictModel of(const Document* document, const QString& contractName);
};

/// The finding that the verdict is about; null if it is about none.
[[nodiscard]] const Finding* leadingFindingOf(const Document& document);
/// Each call moves on to the finding's next item.
void showFinding(Document& document, const Finding& finding);

} // namespace ti::ui
