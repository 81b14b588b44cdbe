#pragma once

#include <optional>
#include <span>
#include <string_view>

/// Parses an enumeration from an array of its names, which are in the order of its values.
namespace ti {

/// Ignores case and the space around the name.
[[nodiscard]] std::optional<std::size_t> findName(std::span<const std::string_view> names, std::string_view name);
/// Rejects an unknown name as an unknown `what`, and lists the known ones.
[[nodiscard]] std::size_t requireName(std::string_view what, std::span<const std::string_view> names,
                                      std::string_view name);

template <class Enum>
[[nodiscard]] Enum parseName(std::string_view what, std::span<const std::string_view> names, std::string_view name) {
    return static_cast<Enum>(requireName(what, names, name));
}

} // namespace ti
