#pragma once

#include "core/io/files/input_file.hpp"
#include "core/model/run/runner.hpp"
#include "core/platform/child_process.hpp"

#include <atomic>
#include <mutex>
#include <set>

namespace ti {

/// Runs a model in ONNX Runtime, in a Python process of its own with limits on time and memory. The process starts
/// at the first run, and again after one that failed or was cancelled.
class OnnxRunner : public Runner {
public:
    struct Setup {
        Path file;
        /// A message that declares `watched` as outputs. Protobuf merges it into the model if it follows the file.
        std::string appendix;
        std::vector<std::string> watched;
        std::string python;                  ///< An interpreter to try first; may be empty.
        std::set<std::string> dataLocations; ///< Files of external weights, relative to the model's folder.
    };

    OnnxRunner(InputForm form, Setup setup);

    [[nodiscard]] bool seesInside() const override { return !m_setup.watched.empty(); }
    [[nodiscard]] std::vector<Tensor> run(const Tensor& input, Watched watched, const Control& control) override;
    void rest() override;

private:
    void start(const Control& control);
    [[nodiscard]] std::vector<Tensor> exchange(const Tensor& input, Watched watched, const Control& control);

    Setup m_setup;
    FileStamp m_stamp;
    std::timed_mutex m_mutex;
    std::atomic<bool> m_stopsAfterRun = false;
    std::unique_ptr<ChildProcess> m_process;
};

} // namespace ti
