#pragma once

#include "core/io/files/input_file.hpp"
#include "core/model/graph/graph.hpp"
#include "core/model/run/runner.hpp"
#include "core/platform/child_process.hpp"

#include <atomic>
#include <mutex>

namespace ti {

/// Runs a model in ONNX Runtime or LiteRT, in a Python process of its own with limits on time and memory. The process
/// starts at the first run, and again after one that failed or was cancelled.
class WorkerRunner : public Runner {
public:
    /// `python` is an interpreter to try first, and may be empty.
    WorkerRunner(InputForm form, const Graph& graph, Path file, std::string python);

    [[nodiscard]] bool seesInside() const override { return m_seesInside; }
    [[nodiscard]] std::vector<Path> files() const override { return m_files; }
    [[nodiscard]] std::vector<Tensor> run(const Tensor& input, Watched watched, const Control& control) override;
    [[nodiscard]] LayerValues runLayers(const Tensor& input, const Control& control) override;
    void rest() override;

private:
    [[nodiscard]] std::unique_ptr<ChildProcess> start(const std::string& setup, const Control& control) const;
    /// A value that is no tensor of numbers comes back as nothing.
    [[nodiscard]] std::vector<std::optional<LayerValues::Value>>
    exchange(ChildProcess& process, const Tensor& input, std::string_view wanted, const Control& control) const;
    void requireUnchanged() const;

    ModelFormat m_format;
    std::vector<Path> m_files; ///< The model, and then its external data.
    std::string m_python;
    std::string m_setup; ///< The first request to a new process.
    bool m_seesInside = false;
    FileStamp m_stamp;
    std::timed_mutex m_mutex;
    std::atomic<bool> m_stopsAfterRun = false;
    std::unique_ptr<ChildProcess> m_process;
};

} // namespace ti
