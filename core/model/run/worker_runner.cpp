#include "core/model/run/worker_runner.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/model/graph/read_graph.hpp"
#include "core/model/graph/signature.hpp"
#include "core/model/onnx/onnx_graph.hpp"
#include "core/platform/process.hpp"

#include <nlohmann/json.hpp>

namespace ti {
namespace {

constexpr std::initializer_list<char> kWorkerScript{
#include "model_worker.py.inc"
};

struct Runtime {
    std::string_view title;
    std::string_view module;
    std::string_view package;
};

const Runtime& runtimeFor(ModelFormat format) {
    static constexpr std::array kRuntimes{Runtime{"ONNX Runtime", "onnxruntime", "onnxruntime"},
                                          Runtime{"LiteRT", "ai_edge_litert.interpreter", "ai-edge-litert"}};
    return kRuntimes[static_cast<std::size_t>(format)];
}

Index limitFromEnvironment(const char* variable, Index byDefault) {
    const Index limit = parseInteger(environmentVariable(variable)).value_or(0);
    return limit > 0 ? limit : byDefault;
}

/// The time for loading the model and running it once. A ViT-B takes 3 s for both on two cores.
std::chrono::seconds timeLimit() {
    return std::chrono::seconds(limitFromEnvironment("TENSOR_INSPECTOR_MODEL_SECONDS", 60));
}

/// Room for the largest file that protobuf allows, which is in memory three times while it loads.
Index memoryLimit() {
    return limitFromEnvironment("TENSOR_INSPECTOR_MODEL_MEGABYTES", 8192) << 20;
}

/// The Pythons that may have the runtime, in the order in which they are tried.
std::vector<std::string> candidatePythons(const std::string& preferred) {
    if (const std::string stated = environmentVariable("TENSOR_INSPECTOR_PYTHON"); !stated.empty())
        return {stated};
    std::vector<std::string> pythons;
    if (!preferred.empty())
        pythons.push_back(preferred);
    // The one that app/run sets up beside the programs.
    std::error_code error;
    for (const Path& program : ownBinaries())
        if (const Path beside = program.parent_path().parent_path() / "runtime/bin/python"; exists(beside, error))
            pythons.push_back(textOf(beside));
    pythons.emplace_back("python3");
    return pythons;
}

std::string lineOf(const nlohmann::json& header) {
    return header.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string setupRequest(const Graph& graph, const std::string& input, const std::vector<std::string>& watched) {
    const bool isOnnx = graph.format == ModelFormat::Onnx;
    const auto idOf = [&](const std::string& value) {
        return isOnnx ? nlohmann::json(value) : nlohmann::json(graph.tensorNumbers.at(value));
    };
    std::vector<std::string> inner = watched;
    std::erase_if(inner, [&](const std::string& value) { return std::ranges::count(graph.outputs, value) > 0; });
    const std::string appendix = isOnnx ? onnxOutputsAppendix(inner) : "";
    nlohmann::json header{{"input", idOf(input)},
                          {"watched", nlohmann::json::array()},
                          {"data_files", nlohmann::json::array()},
                          {"seconds", timeLimit().count()},
                          {"memory", memoryLimit()},
                          {"bytes", appendix.size()}};
    for (const std::string& value : watched)
        header["watched"].push_back(idOf(value));
    for (const auto& [location, file] : graph.dataFiles)
        header["data_files"].push_back(location);
    return lineOf(header) + appendix;
}

/// Null if this Python cannot be started or lacks the runtime.
std::unique_ptr<ChildProcess> startWorker(const std::string& python, const Path& model, const Runtime& runtime,
                                          const Control& control) {
    std::unique_ptr<ChildProcess> process =
        ChildProcess::start({python, "-c", std::string(kWorkerScript), textOf(model), std::string(runtime.module)});
    if (!process)
        return nullptr;
    try {
        // Importing from a cold disk can take longer than a short limit on the model.
        process->setTimeLimit(std::max(timeLimit(), std::chrono::seconds(30)));
        while (process->readLine(control) != "ready\n") { // Python's start-up files may print first.
        }
        return process;
    } catch (const InputError&) {
        return nullptr;
    }
}

} // namespace

WorkerRunner::WorkerRunner(InputForm form, const Graph& graph, Path file, std::string python)
    : Runner(std::move(form)), m_format(graph.format), m_files{std::move(file)}, m_python(std::move(python)),
      m_stamp(FileStamp::of(m_files[0])) {
    const std::vector<std::string> watched = layersToWatch(graph);
    m_seesInside = !watched.empty();
    m_setup = setupRequest(graph, this->form().name, watched);
    for (const auto& [location, data] : graph.dataFiles)
        m_files.push_back(data);
}

std::unique_ptr<ChildProcess> WorkerRunner::start(const std::string& setup, const Control& control) const {
    const Runtime& runtime = runtimeFor(m_format);
    for (const std::string& python : candidatePythons(m_python)) {
        if (auto process = startWorker(python, std::filesystem::absolute(m_files[0]), runtime, control)) {
            process->write(setup, control);
            return process;
        }
    }
    reject("{} was not found. Get it with 'pip install {}', or set TENSOR_INSPECTOR_PYTHON to a Python that has it",
           runtime.title, runtime.package);
}

std::vector<std::optional<LayerValues::Value>> WorkerRunner::exchange(ChildProcess& process, const Tensor& input,
                                                                      std::string_view wanted,
                                                                      const Control& control) const {
    process.setTimeLimit(timeLimit());
    const Form inputForm{input.shape, Axes::of(form().layout, input.shape)};
    process.write(lineOf({{"shape", input.shape},
                          {"dtype", nameOf(input.dtype())},
                          {"sides", {inputForm.sizeOf(AxisRole::Height), inputForm.sizeOf(AxisRole::Width)}},
                          {"wanted", wanted},
                          {"bytes", input.bytes.size()}}),
                  control);
    process.write(input.bytes.text(), control);
    const auto answer = nlohmann::json::parse(process.readLine(control));
    if (answer.contains("error"))
        reject("{} says: {}", runtimeFor(m_format).title, printable(answer["error"].get<std::string>()));
    std::vector<std::optional<LayerValues::Value>> values;
    for (const nlohmann::json& array : answer.at("arrays")) {
        std::optional<LayerValues::Value>& value = values.emplace_back();
        if (array.is_null())
            continue;
        const auto shape = array.at("shape").get<Shape>();
        const Bytes bytes = Bytes::owning(process.read(byteCount(DType::Float32, shape), control));
        value = {Tensor::packed(bytes, {DType::Float32}, shape), parseDType(array.at("dtype").get<std::string>())};
    }
    return values;
}

void WorkerRunner::requireUnchanged() const {
    if (FileStamp::of(m_files[0]) != m_stamp)
        reject("its file has changed since it was read; open it again");
}

LayerValues WorkerRunner::runLayers(const Tensor& input, const Control& control) {
    rest(); // A process of its own does this run, and frees all its memory afterwards.
    requireUnchanged();
    LayerValues run{.input = form().name, .file = InputFile::open(m_files[0], 0, control)};
    run.graph = readGraph(m_files[0], run.file->bytes());
    std::vector<std::string> names;
    for (const GraphNode* node : run.graph.nodesAfter(run.input))
        std::ranges::copy_if(node->outputs, std::back_inserter(names), std::not_fn(&std::string::empty));
    const auto values = exchange(*start(setupRequest(run.graph, run.input, names), control), input, "layers", control);
    for (std::size_t at = 0; at < std::min(names.size(), values.size()); ++at)
        if (const std::optional<LayerValues::Value>& value = values[at])
            run.values.emplace(names[at], *value);
    return run;
}

void WorkerRunner::rest() {
    if (const std::unique_lock lock(m_mutex, std::try_to_lock); lock)
        m_process.reset();
    else
        m_stopsAfterRun = true;
}

std::vector<Tensor> WorkerRunner::run(const Tensor& input, Watched watched, const Control& control) {
    constexpr std::chrono::milliseconds kPollInterval(30);
    std::unique_lock lock(m_mutex, std::defer_lock);
    while (!lock.try_lock_for(kPollInterval))
        control.throwIfCancelled();
    control.throwIfCancelled();
    requireUnchanged();
    try {
        if (!m_process)
            m_process = start(m_setup, control);
        std::vector<Tensor> outputs;
        for (const auto& value :
             exchange(*m_process, input, watched == Watched::Inside ? "samples" : "outputs", control))
            outputs.push_back(value.value().tensor);
        if (m_stopsAfterRun.exchange(false))
            m_process.reset();
        return outputs;
    } catch (...) {
        m_process.reset(); // Otherwise a late answer could be taken for that of the next request.
        throw;
    }
}

} // namespace ti
