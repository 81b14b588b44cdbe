#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// One plain sentence.
[[nodiscard]] std::string verdictText(const Inspection& inspection);
/// One sentence to go under it; empty if everything was checked.
[[nodiscard]] std::string uncheckedText(const Inspection& inspection);

/// The eleven lines that open every report.
[[nodiscard]] std::string blockText(const Inspection& inspection);

/// A labelled line below the block.
struct Remark {
    std::string label;
    std::string text;
};

/// The recipe, the ImageNet match, the channel order, the reasons for source and target, and notes from reading.
[[nodiscard]] std::vector<Remark> remarksOf(const Inspection& inspection);

/// "item 3", or empty where the finding concerns the whole tensor.
[[nodiscard]] std::string itemsText(const Finding& finding, const Inspection& inspection);

/// Makes a pass for the histogram if the range is unusual.
[[nodiscard]] std::string reportText(const Inspection& inspection, Dialect dialect, const Control& control = {});

/// The line that starts with "next:", and the code below it.
[[nodiscard]] std::string actionText(const std::string& text, const std::string& code);

} // namespace ti
