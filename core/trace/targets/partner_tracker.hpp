#pragma once

#include "core/trace/targets/routes.hpp"

namespace ti {

/// Checks that a sample's mask or paired image has moved as its image has. The partner's source is moved by the
/// image's motion, and compared with what the sample holds.
[[nodiscard]] TargetFit fitPartner(const Trace& trace, Routes& routes, Index partner, Index image);

} // namespace ti
