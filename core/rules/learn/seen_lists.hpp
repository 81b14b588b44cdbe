#pragma once

#include "core/rules/learn/seen_tensor.hpp"

namespace ti {

/// Joins the members of each list of images or targets under a pattern. Numbered names that are no such list, as
/// those of a tuple or of a model's layers, stay apart. An entry that only some members have is left out, with a note.
[[nodiscard]] std::vector<SeenTensor> withListsJoined(const std::vector<SeenTensor>& all,
                                                      std::vector<std::string>& notes);

} // namespace ti
