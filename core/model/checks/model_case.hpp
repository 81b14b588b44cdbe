#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/model/model.hpp"

namespace ti {

/// What a check against a model knows, and where it leaves what it finds.
struct ModelCase {
    const Inspection& inspection;
    const Model& model;
    Coverage coverage;
    std::vector<Finding> findings;
};

using ModelCheck = void(ModelCase&);

namespace modelChecks {
#define TI_FINDING(name, tensor, step, model, ...) TI_IF_##model(extern ModelCheck* const k##name;)
#include "core/verdict/findings.def"
#undef TI_FINDING
} // namespace modelChecks

/// What is inferred about a model breaks its rule only with this confidence, which decides the severity.
[[nodiscard]] inline Finding inferredFrom(Finding broken, FindingId id, double confidence) {
    broken.id = id;
    broken.basis = FindingBasis::Inferred;
    broken.confidence = confidence;
    broken.undone = !broken.isFault();
    return broken;
}

/// A sentence about the model, with the confidence in what it says the model takes.
[[nodiscard]] inline Evidence evidenceOfModel(const std::string& sentence, double confidence) {
    return {"{detail}", {Fact::word("detail", sentence), Fact::share("confidence", confidence)}};
}

} // namespace ti
