#include "core/model/graph/read_graph.hpp"

#include "core/model/onnx/onnx_graph.hpp"
#include "core/model/tflite/tflite_graph.hpp"

namespace ti {

Graph readGraph(const Path& path, const Bytes& bytes) {
    const bool isTflite = looksLikeTfliteModel(bytes) || (extensionOf(path) == ".tflite" && !looksLikeOnnxModel(bytes));
    return isTflite ? readTfliteGraph(bytes) : readOnnxGraph(bytes, path.parent_path());
}

} // namespace ti
