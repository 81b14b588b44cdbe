#pragma once

#include "core/io/files/input_file.hpp"

#include <optional>

namespace ti {

/// A path that can be opened more than once. A pipe gives its bytes only once, so they are read at once and kept.
class KeptInput {
public:
    explicit KeptInput(Path path, const Control& control = {});
    /// For content that is already in memory. Messages call it `name`.
    KeptInput(Path name, Bytes content) : m_path(std::move(name)), m_piped(std::move(content)) {}

    [[nodiscard]] const Path& path() const { return m_path; }
    /// Empty for anything but a pipe.
    [[nodiscard]] const std::optional<Bytes>& piped() const { return m_piped; }
    /// Whether it is a contract or a config, judged by its extension or, if that is unknown, by its first bytes.
    [[nodiscard]] bool holdsJson() const;

private:
    Path m_path;
    std::optional<Bytes> m_piped;
};

} // namespace ti
