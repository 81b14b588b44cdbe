#pragma once

#include <string>

/// Small files in the user's cache folder. A cache that cannot be used only costs time, so nothing here fails.
namespace ti {

/// Empty if there is no such file.
[[nodiscard]] std::string readFromCache(const std::string& name);
void writeToCache(const std::string& name, std::string_view content);

} // namespace ti
