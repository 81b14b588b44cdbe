// Tensor Inspector's diagnosis, for C++17 programs. Link TensorInspector::inspector.
// Every function throws std::runtime_error for an input that it cannot read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#if defined(__GNUC__)
#define TENSOR_INSPECTOR_API __attribute__((visibility("default")))
#else
#define TENSOR_INSPECTOR_API
#endif

namespace tensor_inspector {

/// A tensor's elements in C order. The library only reads them, and only during the call.
struct TensorView {
    const void* data;
    std::string dtype; ///< NumPy's name, such as "float32".
    std::vector<std::int64_t> shape;
};

/// The same text and JSON as `tinspect` prints.
struct Result {
    bool ok; ///< Whether `tinspect` would exit with 0.
    std::string text;
    std::string json;
};

/// Each expectation is "KEY=VALUE", as for `--expect`.
TENSOR_INSPECTOR_API Result inspect(const TensorView& tensor, const std::vector<std::string>& expectations = {});
TENSOR_INSPECTOR_API Result compare(const TensorView& reference, const TensorView& suspect);
/// Checks the tensor against a contract that describes one tensor, or against a model's config.
TENSOR_INSPECTOR_API Result check(const TensorView& tensor, const std::string& contractPath);

} // namespace tensor_inspector
