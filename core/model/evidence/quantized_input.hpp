#pragma once

#include "core/model/model.hpp"

namespace ti {

/// The integers to feed a quantized input, given what is known of the real values that they stand for.
[[nodiscard]] WantedValues integersFor(const WantedValues& real, const InputForm& input);

} // namespace ti
