#pragma once

#include "core/diagnose/finding.hpp"
#include "core/diagnose/goal.hpp"
#include "core/diagnose/mismatch.hpp"
#include "core/diagnose/restorations.hpp"
#include "core/meaning/interpreted_tensor.hpp"

namespace ti {

/// A conclusion that the report draws by rule, with the reason that it gives.
template <class Value>
struct Reasoned {
    Value value{};
    std::string reason;
};

/// Everything known about one tensor, whose interpretation is now complete. Text, JSON and the window only present it.
struct Inspection : InterpretedTensor {
    Goal goal;
    ImageView view;
    Statistics statistics;
    Restorations restorations;
    Reasoned<std::string> source;
    Reasoned<Target> target;
    std::vector<Finding> findings; ///< Worst first.
    std::vector<Mismatch> mismatches;
    Action action;

    [[nodiscard]] const std::optional<RecipeFit>& recipe() const { return meaning.values.recipe; }
    [[nodiscard]] bool hasFault() const { return !findings.empty() && findings.front().isFault(); }
    [[nodiscard]] bool isWrong() const { return hasFault() || !mismatches.empty(); }
    /// Whether the worst finding is one that the verdict has to mention.
    [[nodiscard]] bool hasConcern() const {
        return !findings.empty() && findings.front().kind().notice == Notice::Raised;
    }
    /// The worst finding that does any of this harm; null if there is none.
    [[nodiscard]] const Finding* harmTo(std::initializer_list<Harm> harms) const;
    /// The figures of the block: one for each channel, or a pooled one where there is no layout.
    [[nodiscard]] std::vector<Moments> channelMoments() const;
};

} // namespace ti
