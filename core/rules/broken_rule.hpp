#pragma once

#include "core/verdict/finding.hpp"

namespace ti {

/// The finding for a rule that `tensor` breaks, with its words.
[[nodiscard]] Finding brokenRule(Mismatch mismatch, std::string tensor, EvidenceSource source);

} // namespace ti
