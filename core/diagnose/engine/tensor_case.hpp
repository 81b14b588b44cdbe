#pragma once

#include "core/diagnose/engine/batch_results.hpp"
#include "core/diagnose/inspection.hpp"

namespace ti {

/// What a detector knows of the whole tensor, and where it leaves what it finds.
struct TensorCase {
    const Inspection& inspection; ///< As far as it has got; its findings are still in `batch`.
    BatchResults& batch;
    const Control& control;

    /// A few items that are not blank, spread over the batch, repaired and without their padding.
    [[nodiscard]] std::vector<ImageView> someImages() const;

    void report(Finding finding) const { batch.findings.push_back(std::move(finding)); }
};

} // namespace ti
