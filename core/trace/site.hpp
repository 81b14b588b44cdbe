#pragma once

#include "core/base/index.hpp"
#include "core/verdict/verdict.hpp"

#include <string>
#include <vector>

namespace ti {

/// A place in the user's source.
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
};

[[nodiscard]] inline bool isNameLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

} // namespace ti
