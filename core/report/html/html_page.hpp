#pragma once

#include "core/report/verdict.hpp"

namespace ti {

/// The text, escaped, between a pair of tags; empty if the text is.
[[nodiscard]] std::string element(std::string_view tag, const std::string& text);
[[nodiscard]] std::string verdictHtml(const VerdictWords& words, Outcome outcome);
[[nodiscard]] std::string checklistHtml(const std::vector<CheckLine>& lines);

/// A whole page with its style, light or dark as the reader's desktop is. `title` is text and `body` is HTML.
[[nodiscard]] std::string htmlPage(const std::string& title, const std::string& body);

} // namespace ti
