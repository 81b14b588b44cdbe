#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// The input of a detector that checks a sample's images together with their targets.
struct SampleCase {
    Inspection& inspection;
    const Annotations& annotations;

    /// For a finding about the entry that it names. The fix's code calls that entry `x`, so its text is made to say so.
    void report(Finding finding) const;
};

} // namespace ti
