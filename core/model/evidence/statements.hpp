#pragma once

#include "core/model/clues.hpp"

namespace ti {

/// Sets the model's expected values and channel order, with evidence, as far as its input dtype, built-in scaling,
/// metadata or config state them. Returns the order that the constants are meant for, if they show one.
ChannelOrder applyStatements(Model& model, const ModelClues& clues);

} // namespace ti
