#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// What a detector knows of a sample's images and what is tied to them, and where it leaves what it finds.
struct SampleCase {
    Inspection& inspection;
    const Annotations& annotations;

    /// For a finding about the entry that it names. Code reads that entry as `x`, so the words of the fix say so.
    void report(Finding finding) const;
};

} // namespace ti
