#pragma once

#include "core/model/evidence/beliefs.hpp"
#include "core/model/stem.hpp"

/// What the first layer's weights show by themselves. Weighing gives a sentence of evidence, or nothing if it has none.
namespace ti {

/// Whether a colour layer's weights are as independent of each other as they are before training.
[[nodiscard]] bool looksUntrained(const Stem& stem);

/// Networks learn to find edges in brightness, to which red adds more than blue does.
std::optional<std::string> weighEdgeColours(Beliefs& beliefs, const Stem& stem);

/// With its BatchNorm folded in, a first layer scales its input to a size of about 1.
std::optional<std::string> weighGain(Beliefs& beliefs, const Stem& stem);

} // namespace ti
