#pragma once

#include "core/contract/check.hpp"

namespace ti {

/// The files to check, in a stable order.
struct FileList {
    std::vector<std::string> paths;
    Index skipped = 0;

    /// A file is taken as it is. A folder is searched, skipping hidden files and those that are no tensor or picture.
    void add(const Path& path, const Control& control = {});
};

struct AuditTotals {
    Index passed = 0;
    Index failed = 0;
    Index rejected = 0;
    Index unchecked = 0; ///< Files with a rule that they cannot show.
    Index skipped = 0;
    /// Pooled over the files that passed; one for each tensor and channel count.
    std::vector<ChannelFigures> figures;

    void add(const CheckResult& result);
};

/// Checks on all cores, and hands the results to `take` in the list's order, on the calling thread.
AuditTotals audit(const FileList& files, const Contract& contract, const OpenOptions& options,
                  const std::optional<std::string>& key, const std::function<void(const CheckResult&)>& take,
                  const Control& control = {});

} // namespace ti
