#pragma once

#include "core/verdict/finding.hpp"

namespace ti {

/// The finding for a rule that `tensor` breaks, with its title and evidence.
[[nodiscard]] Finding brokenRule(Mismatch mismatch, std::string tensor, EvidenceSource source);

} // namespace ti
