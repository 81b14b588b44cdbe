#pragma once

#include "core/model/graph/graph.hpp"

namespace ti {

/// Reads the buffer TFLITE_METADATA, which may be empty, and the files that are zipped onto the end of `file`. The
/// result has the keys that an ONNX model would use. Metadata is optional, so a damaged part is left out.
[[nodiscard]] GraphMetadata tfliteMetadataIn(const Bytes& buffer, const Bytes& file);

} // namespace ti
