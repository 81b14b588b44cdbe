#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/rules/audit_totals.hpp"

namespace ti {

struct AuditedFile {
    std::string path;
    /// One plain line that names every cause: "float64, where most are float32". It may be empty for a good file.
    std::string details;
};

/// The files that have the same worst cause, in the list's order.
struct AuditGroup {
    std::string title; ///< With no count or full stop: "Another dtype".
    Outcome outcome = Outcome::Clear;
    std::vector<AuditedFile> files;
};

struct FolderAudit {
    /// Worst first, so the good files are last. No group is empty, and each file is in exactly one.
    std::vector<AuditGroup> groups;
    /// The files of the good group passed, those that cannot be read were rejected, and all others failed.
    AuditTotals totals;
    /// A sentence on what most files are. Empty with a contract, or if there is no majority.
    std::string usual;
};

} // namespace ti
