#pragma once

#include "core/diagnose/engine/batch_results.hpp"
#include "core/diagnose/inspection.hpp"

namespace ti {

/// The input of a detector that checks the whole tensor.
struct TensorCase {
    const Inspection& inspection; ///< Still incomplete: its findings are in `batch`.
    BatchResults& batch;
    const Control& control;

    /// A few items that are not blank, spread over the batch, repaired and without their padding.
    [[nodiscard]] std::vector<ImageView> someImages() const;

    void report(Finding finding) const { batch.findings.push_back(std::move(finding)); }
};

} // namespace ti
