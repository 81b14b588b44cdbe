#pragma once

#include "core/rules/learn/seen_tensor.hpp"

namespace ti {

/// Merges the members of each list of images or targets into one tensor, named by a pattern. Other numbered names, such
/// as those of a tuple or of a model's layers, stay separate. An entry that only some members have is left out, with a
/// note.
[[nodiscard]] std::vector<SeenTensor> withListsJoined(const std::vector<SeenTensor>& all,
                                                      std::vector<std::string>& notes);

} // namespace ti
