#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ti {

/// Something that can be looked at. The rules of rules.def come first, in its order.
enum class Check : std::uint8_t {
#define TI_RULE(name, ...) name,
#include "core/verdict/rules.def"
#undef TI_RULE
    Missing,      ///< Whether a tensor that a contract names is there.
    Values,       ///< The values of a tensor or of a trace's step. Without this check, nothing has been judged.
    Model,        ///< Whether the input is what the model expects.
    Structure,    ///< Whether the axes and rows are in order in memory.
    OtherEntries, ///< The other entries of a sample.
    Alignment,    ///< Whether masks lie where their objects are.
    Items,        ///< The rest of a traced batch.
    Passes,       ///< The later passes through a traced line.
    Steps,        ///< The steps of a trace whose values were not kept.
    Processes,    ///< The child processes of a traced run.
    Targets,      ///< The labels, boxes and masks in a trace.
    Outputs,      ///< The outputs of a traced model.
};

/// The key in JSON and in contracts.
[[nodiscard]] std::string_view nameOf(Check check);
/// "what your model expects", to follow "Not checked:".
[[nodiscard]] std::string descriptionOf(Check check);

enum class CheckStatus : std::uint8_t { Passed, Failed, Skipped };

/// Who made a finding or a check.
enum class EvidenceSource : std::uint8_t { Tensor, Step, Model, Expectation, Contract };

struct CheckRecord {
    Check check;
    CheckStatus status;
    EvidenceSource source = EvidenceSource::Tensor;
    std::string reason; ///< Why it was skipped.
    /// The rest is set for a rule only. For a member of a list, `tensor` is the member's own name and
    /// `nameInContract` the list's pattern.
    std::string expected;
    std::string tensor;
    std::string nameInContract;
    std::string entry; ///< The tensor's name in the file.
};

/// What was looked at and what was left out. Record a pass only for a check that could have failed.
struct Coverage {
    std::vector<CheckRecord> records;

    void pass(Check check, EvidenceSource source = EvidenceSource::Tensor);
    void skip(Check check, std::string reason);

    [[nodiscard]] bool hasPassed(Check check, EvidenceSource source = EvidenceSource::Tensor) const;
    /// The last record of a check counts, since a rule can settle what the tensor alone left open.
    [[nodiscard]] std::vector<CheckRecord> unchecked() const;
    [[nodiscard]] bool isUnchecked(Check check) const;
};

} // namespace ti
