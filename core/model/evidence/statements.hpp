#pragma once

#include "core/model/clues.hpp"

namespace ti {

/// Gives the model the values and the order that its input, its own scaling, its metadata or its config settle, with
/// the evidence. Returns the order that the constants are meant for, if they show one.
ChannelOrder takeStatements(Model& model, const ModelClues& clues);

} // namespace ti
