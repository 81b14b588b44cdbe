#pragma once

#include "core/rules/contract.hpp"

namespace ti {

/// The newest version of the file format. Later releases must still read every earlier version.
constexpr int kContractVersion = 1;

/// Rejects anything unknown, with an error that names the key or the line.
[[nodiscard]] Contract parseContract(std::string_view text);
[[nodiscard]] std::string contractJson(const Contract& contract);

/// The JSON Schema of contract files, from the table of rules.
[[nodiscard]] std::string contractSchema();

} // namespace ti
