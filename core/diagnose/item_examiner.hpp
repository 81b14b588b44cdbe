#pragma once

#include "core/diagnose/detectors.hpp"

namespace ti {

struct ItemResult {
    std::vector<Finding> findings;
    Correction correction;
    std::optional<RecipeFit> fit;
    std::vector<Moments> moments; ///< Of the repaired item, where repairing changed them.
    DType precision = DType::Float32;
    bool blank = false;
    bool wholeNumbers = false;
};

/// Runs the detectors on one item in an order that lets one cause give one fault.
struct ItemExaminer {
    Subject subject;
    std::span<const Hypothesis> candidates;
    /// A picture file's structure and values are known from the file.
    bool fromPictureFile = false;
    /// The fit of the items seen so far. Trying it first is quick, and settles ties in dark items.
    std::optional<RecipeFit> usual;

    /// A quick look costs some microseconds, and turns thorough by itself if the item stands out.
    [[nodiscard]] ItemResult examine(const ImageView& item, std::span<const Moments> moments, bool thorough) const;

private:
    [[nodiscard]] std::optional<RecipeFit> fit(const ValueSample& sample, std::span<const Moments> moments,
                                               bool thorough) const;
    void repairStructure(ImageView& item, bool thorough, ValueSample& sample, ItemResult& result) const;
};

} // namespace ti
