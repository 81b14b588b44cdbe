#pragma once

#include <string>
#include <string_view>

/// Makes untrusted text safe to show.
namespace ti {

/// The length of the UTF-8 sequence that starts the text; 0 if it is invalid, or one of the C1 controls.
[[nodiscard]] std::size_t sequenceLength(std::string_view text);
/// Text from a file as valid UTF-8 with no control characters, so that it cannot fake a line of output, reorder
/// one or send commands to a terminal.
[[nodiscard]] std::string printable(std::string_view text);
[[nodiscard]] std::string htmlEscaped(std::string_view text);

} // namespace ti
