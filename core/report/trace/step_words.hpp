#pragma once

#include "core/report/verdict.hpp"
#include "core/trace/trace.hpp"

/// One step of a trace, in the words that the window, the table and the page share.
namespace ti {

/// What it did: "BGR to RGB", "resized to 224 by 224, OpenCV's linear filter", "divided by 255, HWC to CHW".
[[nodiscard]] std::string effectText(const Trace& trace, const Step& step);
/// A few words, to go under its image.
[[nodiscard]] std::string captionOf(const Trace& trace, const Step& step);
/// "u8 200×300×3 BGR", "f32 3×224×224".
[[nodiscard]] std::string formText(const Step& step);
/// "line 16", "ColorJitter at line 7". It names the file too if the trace has several.
[[nodiscard]] std::string subjectOf(const Trace& trace, const Step& step);
/// "line 16", "ColorJitter".
[[nodiscard]] std::string briefSubjectOf(const Step& step);
/// "Pass 2: 6 steps from line 9, fault".
[[nodiscard]] std::string passTitle(const Trace& trace, Index pass);
/// "infer.py, in prepare".
[[nodiscard]] std::string siteText(const Site& site);

/// "fault" or "suspect".
[[nodiscard]] std::string_view labelOf(const Finding& finding);

/// The step's worst finding, or else what it did.
[[nodiscard]] VerdictWords verdictOf(const Trace& trace, Index number);
[[nodiscard]] VerdictWords verdictOf(const Trace& trace, const Finding& finding);

/// Whole sentences on how a step was explained, what is known of it, and what its model is believed to expect.
[[nodiscard]] std::vector<std::string> evidenceOf(const Trace& trace, const Step& step);

struct LineFix {
    std::string text; ///< Ends by saying where the code goes, if there is code.
    std::string code; ///< With the script's own names where they are known.
};

/// The code uses the library of the image that it applies to. Defined in line_fix.cpp.
[[nodiscard]] LineFix fixOf(const Trace& trace, const Finding& finding);

} // namespace ti
