#pragma once

#include "core/diagnose/mismatch.hpp"
#include "core/rules/rule_kind.hpp"
#include "core/stats/moments.hpp"

namespace ti {

enum class Outcome : std::uint8_t { Pass, Fail, Unchecked };

/// One rule against one tensor. For an unchecked rule, `note` says why.
struct RuleResult : Mismatch {
    Outcome outcome = Outcome::Pass;
    std::string entry; ///< The tensor's name in the file, to which `index` belongs.
    RulePtr rule;      ///< Null for a tensor that is missing.
    /// For a list this is its pattern, while `tensor` names the member, unless the result is the whole list's.
    std::string nameInContract;
};

struct ChannelFigures {
    std::string tensor;
    std::vector<Moments> channels; ///< Masked elements are left out.
    bool eightBit = false;
    bool isMain = false; ///< These are the sample's images, and not its targets.

    [[nodiscard]] bool poolsWith(const ChannelFigures& other) const {
        return channels.size() == other.channels.size() && eightBit == other.eightBit;
    }
    void merge(const ChannelFigures& other) {
        for (std::size_t c = 0; c < channels.size(); ++c)
            channels[c].merge(other.channels[c]);
    }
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
        if (!reason.empty())
            return Status::Rejected;
        return count(Outcome::Fail) > 0 ? Status::Fail : Status::Pass;
    }
};

[[nodiscard]] inline std::string_view nameOf(CheckResult::Status status) {
    constexpr std::array<std::string_view, 3> kNames{"rejected", "fail", "pass"};
    return kNames[static_cast<std::size_t>(status)];
}

} // namespace ti
