#pragma once

#include "core/rules/rule_kind.hpp"
#include "core/stats/moments.hpp"
#include "core/verdict/finding.hpp"

namespace ti {

struct ChannelStats {
    std::string tensor;
    std::vector<Moments> channels; ///< Masked elements are left out.
    bool eightBit = false;
    bool isMain = false; ///< These are the sample's images, and not its targets.

    [[nodiscard]] bool poolsWith(const ChannelStats& other) const {
        return channels.size() == other.channels.size() && eightBit == other.eightBit;
    }
    void merge(const ChannelStats& other) {
        for (std::size_t c = 0; c < channels.size(); ++c)
            channels[c].merge(other.channels[c]);
    }
};

/// A mask that is aligned with the entry that it applies to, for drawing.
struct MaskOverlay {
    std::string entry;
    Tensor mask;
    double real = 1;
};

struct CheckResult {
    /// From the worst to the best.
    enum class Status : std::uint8_t { Rejected, Fail, Pass };

    std::string file;
    std::string reason;            ///< Why the file was rejected; else empty.
    std::vector<Finding> findings; ///< One for each broken rule of each tensor.
    Coverage coverage;
    std::vector<ChannelStats> stats;
    std::vector<MaskOverlay> masks;

    [[nodiscard]] bool hasUncheckedRules() const {
        return std::ranges::count(coverage.records, CheckStatus::Skipped, &CheckRecord::status) > 0;
    }
    [[nodiscard]] Status status() const {
        if (!reason.empty())
            return Status::Rejected;
        return findings.empty() ? Status::Pass : Status::Fail;
    }
};

[[nodiscard]] inline std::string_view nameOf(CheckResult::Status status) {
    constexpr std::array<std::string_view, 3> kNames{"rejected", "fail", "pass"};
    return kNames[static_cast<std::size_t>(status)];
}

} // namespace ti
