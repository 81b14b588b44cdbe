#pragma once

#include "core/dataset/audit.hpp"
#include "core/inspector/input.hpp"
#include "core/inspector/options.hpp"
#include "core/inspector/results.hpp"
#include "core/io/files/file_list.hpp"
#include "core/io/files/kept_input.hpp"
#include "core/io/files/output_kind.hpp"
#include "core/model/fit/predictions.hpp"
#include "core/model/read_model.hpp"
#include "core/rules/check_totals.hpp"

namespace ti {

class OutputFile;

/// The use cases, and the only way in for the window, `tinspect` and the library.
///
/// A large file is memory-mapped, so it can be rewritten or truncated while it is read. Each use case therefore checks
/// its sources after reading, and rejects its result before that is shown or saved. Every rejection names the file.
class Inspector {
public:
    /// For one piece of work, which `control` can stop. No output replaces one of `inputs`.
    explicit Inspector(Control control = {}, std::vector<Path> inputs = {})
        : m_control(std::move(control)), m_inputs(std::move(inputs)) {}

    [[nodiscard]] const Control& control() const { return m_control; }

    /// Runs other work that reads the sources, such as drawing, under the same check.
    template <class Work>
    static auto read(const Sources& sources, const Work& work) {
        std::optional<decltype(work())> result;
        guard(sources, [&] { result.emplace(work()); });
        return std::move(*result);
    }
    static void guard(const Sources& sources, const std::function<void()>& work);

    // input.cpp
    /// Decides what a file or folder is, and opens it if it holds tensors.
    [[nodiscard]] Input openInput(const KeptInput& input, const OpenOptions& options = {}) const;
    [[nodiscard]] static Input openInput(const LiveArrays& live, const std::string& name,
                                         const OpenOptions& options = {});
    /// A headerless dump takes the other input's dtype and shape if its size fits.
    [[nodiscard]] static std::pair<Input, Input> openPair(const InputOpener& openA, const InputOpener& openB,
                                                          OpenOptions options, const CompareOptions& keys);

    // open.cpp
    /// These open an input as tensors, and reject one that holds none.
    [[nodiscard]] SourcePtr open(const Path& path, const OpenOptions& options = {}) const;
    [[nodiscard]] SourcePtr open(const KeptInput& input, OpenOptions options = {}) const;
    /// For pasted or sent data. The name's extension counts as a file's would.
    [[nodiscard]] SourcePtr open(const Bytes& bytes, const std::string& name, const OpenOptions& options = {}) const;
    [[nodiscard]] static SourcePtr open(const Tensor& tensor, const std::string& name);
    /// Rejects a `spec` that does not fit the source's bytes. The message does not name the file.
    static void tryAsDump(const SourcePtr& source, const DumpSpec& spec);
    /// Opens the sample whose main entry is the named or the default one, and reads that tensor.
    [[nodiscard]] SamplePtr load(const SourcePtr& source, const std::optional<std::string>& key = {}) const;
    [[nodiscard]] SamplePtr load(const SourcePtr& source, const Entry& entry) const;
    /// Reads a contract, or imports a model's config; the content tells which.
    [[nodiscard]] static Contract openContract(const Path& path);
    [[nodiscard]] static Contract openContract(const KeptInput& input);

    [[nodiscard]] static std::shared_ptr<const ClassNames> openClassNames(const KeptInput& input);

    // inspect.cpp

    [[nodiscard]] InspectedSample inspect(const SamplePtr& sample, const InspectOptions& options = {}) const;
    /// An approximate inspection for drawing. It takes about a millisecond, however large the tensor is.
    [[nodiscard]] static InspectedSample inspectQuickly(const SamplePtr& sample, const InspectOptions& options = {});
    [[nodiscard]] std::string reportText(const InspectedSample& inspected, Dialect dialect,
                                         const Predictions& predictions = {}) const;

    // compare.cpp

    [[nodiscard]] Compared compare(const InspectedSample& a, const InspectedSample& b, Tolerance tolerance = {},
                                   Effort effort = Effort::Full) const;
    /// Whether the two are containers to be compared entry by entry.
    [[nodiscard]] static bool comparesEntries(const Source& a, const Source& b);
    /// One result, or one for each entry if no key is given and `comparesEntries`. Each is handed over as soon as it
    /// is known, so that a large container is never in memory whole.
    void compare(const SourcePtr& a, const SourcePtr& b, const CompareOptions& options,
                 const std::function<void(EntryComparison)>& take) const;

    // check.cpp

    /// An unreadable entry gives a rejected result, not an exception. `stated` is the main tensor's channel order.
    [[nodiscard]] CheckResult check(const Sample& sample, const Contract& contract,
                                    ChannelOrder stated = ChannelOrder::Unknown) const;
    /// Checks on all cores, and hands the results to `take` in the list's order, on the calling thread.
    CheckTotals checkFiles(const FileList& files, const Contract& contract, const OpenOptions& options,
                           const std::optional<std::string>& key,
                           const std::function<void(const CheckResult&)>& take) const;
    /// `example` gives each of `count` good samples in turn, so that they need not all be open at once. It is called
    /// again for each sample, since the learnt contract is then checked against them.
    [[nodiscard]] Contract learn(Index count, const std::function<std::pair<SamplePtr, Choices>(Index)>& example) const;

    // model.cpp

    /// This may run the model, for some seconds.
    [[nodiscard]] ModelPtr openModel(const Path& path, const ModelOptions& options = {}) const;
    [[nodiscard]] ModelPtr openModel(const LiveModel& live, const ModelOptions& options = {}) const;
    /// The image for `ModelOptions::photos`. Nothing unless the source is the image file of a photo.
    [[nodiscard]] std::optional<ImageView> trialPhotoIn(const SourcePtr& source) const;
    /// The predictions of the sample's model, before and after the fix. A failure to run it is part of the result.
    [[nodiscard]] Predictions predict(const InspectedSample& inspected, Index item) const;
    [[nodiscard]] Predictions predict(const Compared& compared, const Model& model) const;

    // layers.cpp

    /// Opens one of two models, with these options.
    using ModelOpener = std::function<ModelPtr(const Inspector&, const ModelOptions&)>;
    [[nodiscard]] static ModelOpener openerOf(const Path& model, const std::string& python = {});
    /// Runs both on a tensor, a photo or a folder of them, or else on the bundled photos.
    [[nodiscard]] ComparedModels compareModels(const ModelOpener& openA, const ModelOpener& openB,
                                               const std::optional<Input>& input) const;
    [[nodiscard]] static bool holdActivations(const Source& a, const Source& b);
    [[nodiscard]] ComparedModels compareActivations(const SourcePtr& a, const SourcePtr& b) const;

    // trace.cpp

    /// Explains and judges every step. It runs nothing.
    [[nodiscard]] Traced judge(const SourcePtr& source, const IgnoredIds& ignored = {}) const;
    [[nodiscard]] ComparedTraces compare(const Traced& a, const Traced& b) const;

    // audit.cpp

    /// Audits a folder, a YOLO data file or a COCO file. A model's rules count if there is no contract.
    [[nodiscard]] std::shared_ptr<const Audit> audit(const Path& path, AuditOptions options,
                                                     const ModelPtr& model) const;

    // export.cpp

    /// Whether saving to this path writes to the standard output, as "-" does.
    [[nodiscard]] static bool isStandardOutput(const Path& path);
    /// Saves the main tensor as read with these choices, and returns it.
    Tensor saveNpy(const Path& path, const Sample& sample, const Choices& choices) const;
    /// The content of a .npy file, for a tensor that is in memory.
    [[nodiscard]] static Bytes npyOf(const Tensor& tensor);
    void saveHtml(const Path& path, const InspectedSample& inspected, const std::string& name, Index item = 0,
                  const Predictions& predictions = {}) const;
    void saveHtml(const Path& path, const Compared& compared, const std::string& nameA, const std::string& nameB,
                  const Predictions& predictions = {}) const;
    /// Saves what `content` makes from the sources, such as an image.
    void save(const Path& path, OutputKind kind, const Sources& sources,
              const std::function<std::string()>& content) const;
    /// Saves these parts, one after the other.
    void save(const Path& path, OutputKind kind, std::span<const std::string_view> parts) const;
    void saveContract(const Path& path, const Contract& contract) const;
    /// Rejects a path that saving would reject, and changes nothing.
    void requireWritable(const Path& path, OutputKind kind) const;

private:
    [[nodiscard]] Inspector stage(double from, double to) const {
        return Inspector(m_control.stage(from, to), m_inputs);
    }
    void write(const Path& path, OutputKind kind, const Sources& sources,
               const std::function<void(OutputFile&)>& fill) const;

    Control m_control;
    std::vector<Path> m_inputs;
};

} // namespace ti
