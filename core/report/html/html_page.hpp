#pragma once

#include <string>

namespace ti {

/// A whole page with its style, light or dark as the reader's desktop is. `title` is text and `body` is HTML.
[[nodiscard]] std::string htmlPage(const std::string& title, const std::string& body);

} // namespace ti
