#pragma once

#include "core/inspector/results.hpp"
#include "core/io/files/kept_input.hpp"

#include <variant>

/// What an input turns out to be. `Inspector::openInput` decides that for every front end.
namespace ti {

/// A tensor, an image, or a container of them.
struct TensorsInput {
    SourcePtr source;
};

/// The weights of a network. They can be used as a model, or be inspected and compared as tensors.
struct CheckpointInput {
    SourcePtr source;
};

struct TraceInput {
    SourcePtr source;
};

/// An ONNX file, an index of shards or a model's folder. It is not read yet, since that can take seconds.
struct ModelPathInput {
    Path path;
};

struct FolderInput {
    Path path;
};

/// A JSON file, which may be a contract, a model's config or class names.
struct ConfigInput {
    KeptInput file;
};

struct ClassNamesInput {
    KeptInput file;
};

using Input =
    std::variant<TensorsInput, CheckpointInput, TraceInput, ModelPathInput, FolderInput, ConfigInput, ClassNamesInput>;

/// Joins lambdas into a visitor of an `Input`.
template <class... Cases>
struct Overloaded : Cases... { // NOLINT(misc-multiple-inheritance)
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// The tensors in an input. Rejects an input that has none, and says what it is instead.
[[nodiscard]] SourcePtr tensorsIn(const Input& input);

/// Opens one input. It may be called again with other options.
using InputOpener = std::function<Input(const OpenOptions&)>;

} // namespace ti
