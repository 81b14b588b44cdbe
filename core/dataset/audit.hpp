#pragma once

#include "core/dataset/dataset.hpp"
#include "core/rules/contract.hpp"
#include "core/stats/moments.hpp"
#include "core/verdict/verdict.hpp"

namespace ti {

struct ClassCount {
    Index id = 0;
    std::string name;
    /// Of objects if the dataset has boxes, and otherwise of images.
    std::vector<Index> bySplit;

    [[nodiscard]] Index total() const;
};

/// The judgement of a dataset. Each finding stands for a group of cases.
struct Audit : Verdict {
    std::shared_ptr<const Dataset> dataset;
    std::vector<CaseGroup> groups; ///< A finding's `form` is the number of its group.
    bool isComplete = false;       ///< If not, it has what was found in the first `examined` items.
    Index examined = 0;
    Index readable = 0;
    Index objects = 0;
    Index tensors = 0;            ///< The readable items that are no image files of 8 or 16 bits.
    Index skippedByDetectors = 0; ///< The image files that were only measured.
    Index withUncheckedRules = 0;
    bool hasContract = false;
    std::string usual; ///< A sentence on what most tensors are, if there is a majority.

    std::vector<ClassCount> classes;
    std::vector<std::vector<std::int32_t>> maskClasses; ///< For each item, if the dataset has masks.
    std::vector<Moments> channels;                      ///< Of the training split.
    std::vector<BoxNumbers> boxSample;                  ///< Centres and sizes, from 0 to 1.

    /// Makes the findings from the groups, and resolves them.
    void resolveFindings();
    [[nodiscard]] const CaseGroup& groupOf(const Finding& finding) const { return groups[finding.form]; }
    /// Null if no group has this label.
    [[nodiscard]] const Finding* findingLabelled(const std::string& label) const;
    /// The ids of the image, of its objects or of its mask. An id is there once for each object.
    [[nodiscard]] std::vector<std::int32_t> classesOf(Index item) const;
    /// The image of each case and of its original, and its other file, each once.
    [[nodiscard]] std::vector<std::string> filesOf(const CaseGroup& group) const;
    /// Empty unless removing files is the fix. One of any copies is always kept.
    [[nodiscard]] std::vector<std::string> filesToRemove(const CaseGroup& group) const;
};

struct AuditOptions {
    IgnoredIds ignored;
    std::shared_ptr<const Contract> contract;
    /// Gets what has been found so far, from time to time, on the calling thread.
    std::function<void(std::shared_ptr<const Audit>)> onPartial;
};

/// Reads every label and every image. It changes no file.
[[nodiscard]] std::shared_ptr<const Audit> auditDataset(const Path& path, const AuditOptions& options,
                                                        const Control& control);

} // namespace ti
