#include "core/inspector/input.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/user_options.hpp"
#include "core/inspector/inspector.hpp"
#include "core/io/formats.hpp"
#include "core/model/checkpoint.hpp"
#include "core/model/model_files.hpp"
#include "core/model/unread_models.hpp"

namespace ti {
namespace {

bool hasClassNamesExtension(const Path& path) {
    constexpr std::array<std::string_view, 4> kExtensions{".txt", ".names", ".yaml", ".yml"};
    return std::ranges::count(kExtensions, extensionOf(path)) > 0;
}

/// For a file whose content is in no tensor format. Nothing if it may be a headerless dump or a damaged tensor.
std::optional<Input> nonTensorInput(const KeptInput& input, const Bytes& bytes) {
    if (isRunnableModel(input.path(), bytes) || isUnreadModel(input.path(), bytes) || isShardIndex(input.path()))
        return ModelPathInput{input.path()};
    if (input.holdsJson())
        return ConfigInput{input};
    if (hasClassNamesExtension(input.path()))
        return ClassNamesInput{input};
    return std::nullopt;
}

Input inputOf(const SourcePtr& source, const OpenOptions& options) {
    if (options.namesEntry)
        return TensorsInput{source};
    if (source->isTrace())
        return TraceInput{source};
    if (isCheckpoint(*source))
        return CheckpointInput{source};
    return TensorsInput{source};
}

bool isDump(const Input& input) {
    const auto* tensors = std::get_if<TensorsInput>(&input);
    return tensors != nullptr && tensors->source->isDump();
}

[[noreturn]] SourcePtr rejectAs(const Path& path, const std::string& what) {
    reject("{}: {}", printable(textOf(path)), what);
}

} // namespace

Input Inspector::openInput(const KeptInput& input, const OpenOptions& options) const {
    const Path& path = input.path();
    if (std::error_code error; is_directory(path, error))
        return isModelFolder(path) ? Input(ModelPathInput{path}) : Input(FolderInput{path});
    const InputFile file = naming(printable(textOf(path)), [&] {
        return input.piped() ? InputFile(*input.piped()) : InputFile::open(path, options.copyUpTo, m_control);
    });
    if (!options.dump.isStated() && formatOfContent(file.bytes()) == nullptr)
        if (std::optional<Input> other = nonTensorInput(input, file.bytes()))
            return std::move(*other);
    const auto source = std::make_shared<const Source>(Source::ofFile(file, path, options, m_control));
    source->requireUndisturbed();
    return inputOf(source, options);
}

Input Inspector::openInput(const LiveArrays& live, const std::string& name, const OpenOptions& options) {
    return inputOf(std::make_shared<const Source>(Source::ofArrays(live, name)), options);
}

std::pair<Input, Input> Inspector::openPair(const InputOpener& openA, const InputOpener& openB, OpenOptions options,
                                            const CompareOptions& keys) {
    options.namesEntry = keys.keyA || keys.keyB;
    Input a = openA(options);
    Input b = openB(options);
    if (isDump(a) == isDump(b) || !options.dump.shape.empty())
        return {a, b};
    const SourcePtr other = tensorsIn(isDump(a) ? b : a);
    const Entry& entry = other->choose(isDump(a) ? keys.keyIn(*other) : keys.keyA);
    options.shapeHint = {entry.dtype, entry.shape};
    if (isDump(a))
        return {openA(options), b};
    return {a, openB(options)};
}

SourcePtr tensorsIn(const Input& input) {
    return std::visit(
        Overloaded{
            [](const ModelPathInput& model) {
                return rejectAs(model.path, "a model, not a tensor; give it with " + optionText(UserOption::Model));
            },
            [](const FolderInput& folder) { return rejectAs(folder.path, "a folder, not a file"); },
            [](const ConfigInput& config) {
                return rejectAs(config.file.path(), "JSON, such as a contract or a model's config, and not a tensor");
            },
            [](const ClassNamesInput& names) {
                return rejectAs(names.file.path(),
                                "text, not a tensor; for a headerless dump, state its dtype and shape with " +
                                    optionText(UserOption::Dump));
            },
            [](const auto& withTensors) { return withTensors.source; }},
        input);
}

} // namespace ti
