#pragma once

#include "core/model/graph/graph.hpp"

namespace ti {

/// Reads the bytes of an ONNX or a TFLite file. Its constants keep a reference to them.
[[nodiscard]] Graph readGraph(const Path& path, const Bytes& bytes);

} // namespace ti
