#pragma once

#include "core/contract/contract.hpp"
#include "core/io/source.hpp"

namespace ti {

enum class Outcome : std::uint8_t { Pass, Fail, Unchecked };

/// One rule against one tensor. For an unchecked rule, `note` says why.
struct RuleResult : Mismatch {
    Outcome outcome = Outcome::Pass;
    std::string entry; ///< The tensor's name in the file, to which `index` belongs.
};

struct ChannelFigures {
    std::string tensor;
    std::vector<Moments> channels; ///< Masked elements are left out.
    bool eightBit = false;
};

/// A mask lined up with the entry that it marks, for drawing.
struct MaskOverlay {
    std::string entry;
    Tensor mask;
    double real = 1;
};

struct CheckResult {
    /// From the worst to the best.
    enum class Status : std::uint8_t { Rejected, Fail, Pass };

    std::string file;
    std::string reason; ///< Why the file was rejected; else empty.
    std::vector<RuleResult> rules;
    std::vector<ChannelFigures> figures;
    std::vector<MaskOverlay> masks;

    [[nodiscard]] Index count(Outcome outcome) const {
        return std::ranges::count(rules, outcome, &RuleResult::outcome);
    }
    [[nodiscard]] Status status() const {
        return !reason.empty() ? Status::Rejected : count(Outcome::Fail) > 0 ? Status::Fail : Status::Pass;
    }
};

[[nodiscard]] std::string_view nameOf(CheckResult::Status status);

/// The entry that a contract's tensor stands for. A contract with one tensor fits any file with one, and any entry
/// that `key` names. A tensor with no name is the file's default entry.
[[nodiscard]] const Entry* entryFor(const Contract& contract, const TensorRules& rules, const Source& source,
                                    const std::optional<std::string>& key = {});

/// An unreadable entry gives a rejected result, not an exception.
[[nodiscard]] CheckResult check(const Source& source, const Contract& contract,
                                const std::optional<std::string>& key = {}, const Control& control = {});

/// Adds what the contract knows about an entry to the options for inspecting it.
[[nodiscard]] InspectOptions withContract(InspectOptions options, const Contract& contract, const Source& source,
                                          const Entry& entry, const std::optional<std::string>& key = {});
/// Adds the check's mismatches to an entry's report, and makes the next action name the invariant to match.
void addCheck(Inspection& inspection, const CheckResult& result, const Entry& entry);

} // namespace ti
