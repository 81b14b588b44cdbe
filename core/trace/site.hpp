#pragma once

#include "core/base/index.hpp"
#include "core/verdict/verdict.hpp"

#include <string>
#include <vector>

namespace ti {

/// A place in the user's source. Searches in its code ignore comments.
struct Site {
    std::string file;
    Index line = 0;
    std::vector<std::string> code; ///< The statement's lines.
    std::string function;          ///< Empty at the top of a file.
    Index excerptLine = 0;
    std::vector<std::string> excerpt; ///< The statement, with the lines around it.
    IgnoredIds ignored;               ///< From a comment `# tinspect: ignore[ID]` in the statement.

    [[nodiscard]] bool isAt(const Site& other) const { return file == other.file && line == other.line; }
    /// Whether the statement spans this line.
    [[nodiscard]] bool covers(Index number) const { return number >= line && number < line + std::ssize(code); }
    /// Whether the code contains this whole name, such as "COLOR_BGR2RGB".
    [[nodiscard]] bool mentions(std::string_view name) const;
    /// Whether the code calls a function or method of this name, or its in-place form in torch, such as `clamp_`.
    [[nodiscard]] bool calls(std::string_view name) const;
    [[nodiscard]] bool clamps() const { return calls("clip") || calls("clamp"); }
    /// "cv2.warpAffine", if the assigned or returned expression starts with that call; else empty.
    [[nodiscard]] std::string firstCall() const;
};

[[nodiscard]] bool isNameLetter(char letter);

} // namespace ti
