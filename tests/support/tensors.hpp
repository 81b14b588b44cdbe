#pragma once

#include "core/base/error.hpp"
#include "core/tensor/tensor.hpp"
#include "tests/support/fixtures.hpp"

/// For tests that use core directly.
namespace ti::test {

/// The default entry of a file that a fixture has written.
[[nodiscard]] Tensor loadTensor(const Fixtures& fixtures, const QJsonValue& file);
/// Saves it for a fixture to read, and returns the file's name.
[[nodiscard]] QString saveTensor(const Fixtures& fixtures, const Tensor& tensor);
/// In C order.
[[nodiscard]] std::vector<double> valuesOf(const Tensor& tensor);

/// The message with which `work` rejects its input; empty if it does not.
template <class Work>
QString rejectionOf(const Work& work) {
    try {
        static_cast<void>(work());
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

} // namespace ti::test
