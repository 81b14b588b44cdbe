#pragma once

#include "core/base/path.hpp"
#include "core/tensor/bytes.hpp"

/// The formats of deployed models that are recognized and not read.
namespace ti {

[[nodiscard]] bool isUnreadModel(const Path& path, const Bytes& bytes);
/// The message names the format, and says what to export instead.
void rejectUnreadModels(const Path& path, const Bytes& bytes);

} // namespace ti
