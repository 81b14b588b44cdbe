#include "core/model/run/onnx_runner.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/platform/process.hpp"

#include <nlohmann/json.hpp>

namespace ti {
namespace {

constexpr std::initializer_list<char> kWorkerScript{
#include "onnx_worker.py.inc"
};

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

/// The Pythons that may have ONNX Runtime, in the order in which they are tried.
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

void send(ChildProcess& process, const nlohmann::json& header, std::string_view payload, const Control& control) {
    process.write(header.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) + "\n", control);
    process.write(payload, control);
}

/// Null if this Python cannot be started or has no ONNX Runtime.
std::unique_ptr<ChildProcess> startWorker(const std::string& python, const Path& model, const Control& control) {
    std::unique_ptr<ChildProcess> process =
        ChildProcess::start({python, "-c", std::string(kWorkerScript), textOf(model)});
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

OnnxRunner::OnnxRunner(InputForm form, Setup setup)
    : Runner(std::move(form)), m_setup(std::move(setup)), m_stamp(FileStamp::of(m_setup.file)) {}

void OnnxRunner::start(const Control& control) {
    for (const std::string& python : candidatePythons(m_setup.python))
        if (!m_process)
            m_process = startWorker(python, std::filesystem::absolute(m_setup.file), control);
    if (!m_process)
        reject("ONNX Runtime was not found. Get it with 'pip install onnxruntime', or set TENSOR_INSPECTOR_PYTHON to a "
               "Python that has it");
    send(*m_process,
         {{"input", form().name},
          {"watched", m_setup.watched},
          {"data_files", m_setup.dataLocations},
          {"seconds", timeLimit().count()},
          {"memory", memoryLimit()},
          {"bytes", m_setup.appendix.size()}},
         m_setup.appendix, control);
}

std::vector<Tensor> OnnxRunner::exchange(const Tensor& input, Watched watched, const Control& control) {
    if (!m_process)
        start(control);
    m_process->setTimeLimit(timeLimit());
    const Form inputForm{input.shape, Axes::of(form().layout, input.shape)};
    send(*m_process,
         {{"shape", input.shape},
          {"dtype", nameOf(input.dtype())},
          {"sides", {inputForm.sizeOf(AxisRole::Height), inputForm.sizeOf(AxisRole::Width)}},
          {"inside", watched == Watched::Inside},
          {"bytes", input.bytes.size()}},
         input.bytes.text(), control);
    const auto answer = nlohmann::json::parse(m_process->readLine(control));
    if (answer.contains("error"))
        reject("ONNX Runtime says: {}", printable(answer["error"].get<std::string>()));
    std::vector<Tensor> outputs;
    for (const Shape& shape : answer.at("shapes").get<std::vector<Shape>>()) {
        const Bytes bytes = Bytes::owning(m_process->read(byteCount(DType::Float32, shape), control));
        outputs.push_back(Tensor::packed(bytes, {DType::Float32}, shape));
    }
    return outputs;
}

void OnnxRunner::rest() {
    if (const std::unique_lock lock(m_mutex, std::try_to_lock); lock)
        m_process.reset();
    else
        m_stopsAfterRun = true;
}

std::vector<Tensor> OnnxRunner::run(const Tensor& input, Watched watched, const Control& control) {
    constexpr std::chrono::milliseconds kPollInterval(30);
    std::unique_lock lock(m_mutex, std::defer_lock);
    while (!lock.try_lock_for(kPollInterval))
        control.throwIfCancelled();
    control.throwIfCancelled();
    if (FileStamp::of(m_setup.file) != m_stamp)
        reject("its file has changed since it was read; open it again");
    try {
        std::vector<Tensor> outputs = exchange(input, watched, control);
        if (m_stopsAfterRun.exchange(false))
            m_process.reset();
        return outputs;
    } catch (...) {
        m_process.reset(); // Otherwise a late answer could be taken for that of the next request.
        throw;
    }
}

} // namespace ti
