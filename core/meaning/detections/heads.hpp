#pragma once

#include "core/meaning/detections/box_codings.hpp"
#include "core/meaning/detections/detections.hpp"

namespace ti {

/// Recognizes and decodes a detector's outputs, with or without a batch axis. Null if they are not a known head.
[[nodiscard]] DetectionsPtr decodeDetections(const std::vector<Tensor>& outputs, const HeadContext& context = {});

/// The tensor as it was before a reshape exchanged its last two sizes.
[[nodiscard]] Tensor withLastSizesExchanged(const Tensor& tensor);

} // namespace ti
