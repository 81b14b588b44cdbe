#pragma once

#include "core/base/index.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ti {

/// An entry's position in a list, read from its name: "targets.3.boxes" is member 3 of "targets.*.boxes".
struct ListPlace {
    std::string pattern;
    Index member = 0;
};

/// Returns a position for each part of the name that is a number, starting with the last part.
[[nodiscard]] std::vector<ListPlace> listPlacesOf(std::string_view name);
/// The pattern with its `*` replaced by this number.
[[nodiscard]] std::string memberName(std::string_view pattern, Index member);

/// An entry's name for use in a sentence, where a tuple's bare "1" would be read as a number: "entry 1".
[[nodiscard]] std::string entryInWords(const std::string& name);
/// Appends to the text of a fix a sentence that says which entry its code calls `x`.
[[nodiscard]] std::string withEntryAsX(const std::string& fixText, const std::string& name);

} // namespace ti
