#pragma once

#include "core/base/index.hpp"
#include "core/verdict/verdict.hpp"

#include <string>
#include <vector>

namespace ti {

/// A place in the user's source. What it says of the code leaves comments out.
struct Site {
    std::string file;
    Index line = 0;
    std::vector<std::string> code; ///< The statement's lines.
    std::string function;          ///< Empty at the top of a file.
    Index excerptLine = 0;
    std::vector<std::string> excerpt; ///< The statement, with the lines around it.
    IgnoredIds ignored;               ///< From a comment `# tinspect: ignore[ID]` in the statement.

    [[nodiscard]] bool isAt(const Site& other) const { return file == other.file && line == other.line; }
    /// Whether the statement stands on this line.
    [[nodiscard]] bool covers(Index number) const { return number >= line && number < line + std::ssize(code); }
    /// Whether it has this whole name, such as "COLOR_BGR2RGB".
    [[nodiscard]] bool mentions(std::string_view name) const;
    /// Whether it calls a function or method of this name, or torch's form of it that works in place.
    [[nodiscard]] bool calls(std::string_view name) const;
    [[nodiscard]] bool clamps() const { return calls("clip") || calls("clamp"); }
    /// "cv2.warpAffine", if what it assigns or returns starts with that call; else empty.
    [[nodiscard]] std::string firstCall() const;
};

[[nodiscard]] bool isNameLetter(char letter);

} // namespace ti
