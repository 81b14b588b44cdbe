// Reads the bytes as an ONNX model, and weighs what its graph shows. It is not run.

#include "core/model/onnx/input_walk.hpp"
#include "core/model/onnx/metadata.hpp"
#include "core/model/onnx/signature.hpp"
#include "core/model/weigh_clues.hpp"
#include "core/report/model_text.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ti;
    try {
        // No external data lies in this folder.
        const OnnxModel onnx(Bytes::owning(std::vector(data, data + size)), "/dev/null");
        const InputForm form = imageInputOf(onnx);
        Model model{
            .input = form, .channels = form.sizeOf(AxisRole::Channel), .classNames = classNamesIn(onnx.metadata())};
        static_cast<void>(layersToWatch(onnx));
        ModelClues clues = cluesNearInput(onnx, form.name);
        clues.statements = statementsIn(onnx.metadata());
        weighClues(model, clues, {}, {});
        static_cast<void>(modelText(model, Dialect::NumPy));
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
