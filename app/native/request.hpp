#pragma once

#include "app/requests/arguments.hpp"

#include <nlohmann/json.hpp>

/// The parts of a call's JSON, as core takes them.
namespace ti::native {

[[nodiscard]] cli::Arguments argumentsOf(const nlohmann::json& request);
/// A contract or class names, from a file or as text.
[[nodiscard]] KeptInput configOf(const nlohmann::json& config);
/// Nothing for arrays.
[[nodiscard]] std::optional<Path> fileOf(const nlohmann::json& input);
[[nodiscard]] Input inputOf(const nlohmann::json& input, const Inspector& inspector, const OpenOptions& options);
/// Rejects an input that holds no tensors.
[[nodiscard]] SourcePtr sourceOf(const nlohmann::json& input, const Inspector& inspector, OpenOptions options = {});
/// The object's "path", which is given as a list of bytes.
[[nodiscard]] Path pathIn(const nlohmann::json& object);

} // namespace ti::native
