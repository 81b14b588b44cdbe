// Reads the bytes as an ONNX or a TFLite model, and weighs what its graph shows. It is not run.

#include "core/base/error.hpp"
#include "core/model/graph/input_walk.hpp"
#include "core/model/graph/metadata.hpp"
#include "core/model/graph/signature.hpp"
#include "core/model/onnx/onnx_graph.hpp"
#include "core/model/tflite/tflite_graph.hpp"
#include "core/model/weigh_clues.hpp"
#include "core/report/model_text.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ti;
    try {
        const Bytes bytes = Bytes::owning(std::vector(data, data + size));
        // No external data lies in this folder.
        const Graph graph = looksLikeTfliteModel(bytes) ? readTfliteGraph(bytes) : readOnnxGraph(bytes, "/dev/null");
        const InputForm form = imageInputOf(graph);
        Model model{
            .input = form, .channels = form.sizeOf(AxisRole::Channel), .classNames = classNamesIn(graph.metadata)};
        static_cast<void>(layersToWatch(graph));
        ModelClues clues = cluesNearInput(graph, form.name);
        clues.statements = statementsIn(graph.metadata);
        weighClues(model, clues, {}, {});
        static_cast<void>(modelText(model, Dialect::NumPy));
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
