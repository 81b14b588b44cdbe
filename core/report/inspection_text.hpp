#pragma once

#include "core/report/verdict.hpp"

namespace ti {

/// The verdict's title as a sentence, followed by what was expected, or else for a clear one by what was not checked.
[[nodiscard]] std::string verdictText(const Inspection& inspection);

/// The eleven lines that open every report. A list of more than `mostChannels` numbers ends in "... 124 more".
[[nodiscard]] std::string blockText(const Inspection& inspected, std::optional<Index> mostChannels = {});

/// A labelled line below the block.
struct Remark {
    std::string label;
    std::string text;
};

/// The recipe, the ImageNet match, the channel order, the reasons for source and target, and notes from reading.
[[nodiscard]] std::vector<Remark> remarksOf(const Inspection& inspection);

/// Scans the tensor again for a histogram if the range is unusual. `moreLines` go before the next action.
[[nodiscard]] std::string reportText(const Inspection& inspection, Dialect dialect, const Control& control = {},
                                     const std::string& moreLines = {});

/// The line that starts with "next:", and the code below it.
[[nodiscard]] std::string actionText(const std::string& text, const std::string& code);

} // namespace ti
