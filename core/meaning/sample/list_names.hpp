#pragma once

#include "core/base/index.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ti {

/// A name read as that of a list's member: "targets.3.boxes" is member 3 of "targets.*.boxes".
struct ListPlace {
    std::string pattern;
    Index member = 0;
};

/// One for each part of the name that is a number, the last first.
[[nodiscard]] std::vector<ListPlace> listPlacesOf(std::string_view name);
/// The pattern with this number for its star.
[[nodiscard]] std::string memberName(std::string_view pattern, Index member);

/// An entry's name for use in a sentence, where a tuple's bare "1" would be read as a number: "entry 1".
[[nodiscard]] std::string entryInWords(const std::string& name);
/// The words of a fix, and then which entry its code reads as `x`.
[[nodiscard]] std::string withEntryAsX(const std::string& fixText, const std::string& name);

} // namespace ti
