#pragma once

#include "core/io/files/input_file.hpp"

namespace ti {

/// An output replaces only an earlier one of its own kind, so that a mistyped name cannot destroy a file.
enum class OutputKind : std::uint8_t {
    Arrays, ///< What Python's `save` writes.
    Contract,
    Trace,
    TraceJson,
    Page,
    Image,
    Npy,
};

[[nodiscard]] OutputKind parseOutputKind(std::string_view name);

/// Rejects an existing file, unless it is empty or an earlier output of this kind.
void requireReplaceable(const Path& path, OutputKind kind);

/// Adds a mark to a PNG or BMP file, so that it can later be told from the user's own images.
[[nodiscard]] std::string markedAsOurs(std::string image);

/// What follows the shape in the header of our .npy files. The format allows no other key, so spaces are the mark.
constexpr std::string_view kOwnNpyHeaderEnd = ",   }";

} // namespace ti
