// Takes the bytes for the JSON record of a trace whose steps' values are those of trace_v1.trace, and judges it.

#include "core/base/error.hpp"
#include "core/inspector/inspector.hpp"
#include "core/report/json/json.hpp"
#include "core/report/trace/trace_text.hpp"

#include <nlohmann/json.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ti;
    static const SourcePtr stored = Inspector().open(Path(TI_ROOT "/tests/data/trace_v1.trace"));
    const nlohmann::json metadata{{"tensor_inspector_trace", std::string(data, data + size)}};
    LiveArrays live{.metadata = metadata.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
    for (const Entry& entry : stored->entries()) {
        const Tensor tensor = stored->load(entry); // It points into the file's bytes.
        live.arrays.push_back({entry.name, tensor.encoding, tensor.shape, tensor.strides, tensor.first()});
    }
    try {
        const Traced traced = Inspector().judge(tensorsIn(Inspector::openInput(live, "trace")));
        static_cast<void>(traceText(*traced.trace) + lineOf(traceJson(*traced.trace)));
        static_cast<void>(traceComparisonText(Inspector().compare(traced, traced).pair()));
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
