#pragma once

#include "core/diagnose/engine/survey.hpp"
#include "core/diagnose/inspection.hpp"

namespace ti {

/// What a detector knows of the whole tensor, and where it leaves what it finds.
struct TensorCase {
    const Inspection& inspection; ///< As far as it has got; its findings are still in `survey`.
    Survey& survey;
    const Control& control;

    void report(Finding finding) const { survey.findings.push_back(std::move(finding)); }
};

} // namespace ti
