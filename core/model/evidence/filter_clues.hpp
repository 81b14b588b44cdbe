#pragma once

#include "core/model/evidence/beliefs.hpp"
#include "core/model/stem.hpp"

/// Evidence from the first layer's weights alone. Each `weigh` function updates the beliefs and returns a sentence for
/// the report, or nothing if it finds no evidence.
namespace ti {

/// Whether a three-channel layer's weights are as uncorrelated as they are at initialization.
[[nodiscard]] bool looksUntrained(const Stem& stem);

/// Weighs the channel order. Networks learn to find edges in brightness, to which red adds more than blue does.
std::optional<std::string> weighEdgeColours(Beliefs& beliefs, const Stem& stem);

/// Weighs the input's scale. With its BatchNorm folded in, a first layer gives outputs with a std of about 1.
std::optional<std::string> weighGain(Beliefs& beliefs, const Stem& stem);

} // namespace ti
