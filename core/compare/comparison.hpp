#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/compare/metrics/metrics.hpp"
#include "core/compare/metrics/residual.hpp"
#include "core/compare/rewrites/rewrite.hpp"
#include "core/diagnose/inspection.hpp"
#include "core/meaning/detections/matches.hpp"
#include "core/ops/images/resample.hpp"

namespace ti {

/// From the best to the worst.
enum class CompareVerdict : std::uint8_t { Identical, Close, Explained, Different };

[[nodiscard]] std::string_view nameOf(CompareVerdict verdict);

/// The description of a cause, and its fix.
struct CauseDescription {
    std::string phrase; ///< Completes "B is A ...".
    std::string title;  ///< A label such as "Centre crop, 224 by 224". If empty, `CauseKind::title` is used.
    std::string message;
    Action fix;
    std::optional<Filter> filter;
    /// This cause's part of the code that undoes all causes, if that differs from the code in `fix`.
    std::optional<Pipeline> undo;
};

struct Cause : CauseDescription {
    CauseId id;
    /// The error left in one item once this cause and those before it are applied. Absent while the sizes differ.
    std::optional<Errors> left;
};

/// Code that turns the source image into the tensor.
struct PipelineCode {
    std::string pillow; ///< Uses torchvision's transforms where they exist.
    std::string openCv;
    std::string cpp;
};

/// Code for B that undoes every cause that can be undone.
struct WholeFix {
    Pipeline pipeline;  ///< Includes comments on what is not undone.
    bool exact = false; ///< Whether the code was run on B, and gave A within the tolerance.
};

/// How B, the suspect, differs from A, the reference.
struct Comparison {
    std::shared_ptr<const Inspection> a;
    std::shared_ptr<const Inspection> b;
    Tolerance tolerance;
    CompareVerdict verdict = CompareVerdict::Different;
    bool related = true;
    /// A sentence on anything that makes equal values mean different things, such as a palette. Usually empty.
    std::string remark;
    Chain chain;
    /// A cause that applies to the whole tensor. If there is one, the chain starts from `rewrittenA`.
    std::optional<Rewrite> rewrite;
    std::shared_ptr<const Inspection> rewrittenA;
    std::vector<Cause> causes;
    Residual residual = Residual::None;
    Index item = 0;                ///< B's item on which the chain was found.
    std::optional<Metrics> before; ///< The errors with no chain. Absent if the shapes differ.
    std::optional<Metrics> after;  ///< The errors left by the chain. Absent if no chain brings A and B to one size.
    Action action;
    std::optional<WholeFix> fix;
    std::optional<PipelineCode> pipeline;
    std::optional<DetectionMatches> matches; ///< Set if both are a detector's outputs.

    [[nodiscard]] bool isRewrittenBy(CauseId cause) const { return rewrite && rewrite->cause == cause; }
    /// The version of A, original or rewritten, to which the chain or this part of it is applied.
    [[nodiscard]] const Inspection& reference(const Chain& part) const {
        return rewrite && !part.drops(rewrite->cause) ? *rewrittenA : *a;
    }
    [[nodiscard]] bool differs() const { return verdict >= CompareVerdict::Explained; }
    /// Whether A is an image file and B a tensor, which is then meant to be resized and scaled.
    [[nodiscard]] bool isFromSource() const { return a->tensor.imageFile && !b->tensor.imageFile; }
    /// Whether the cause is a step that any pipeline from a source image has.
    [[nodiscard]] bool isIntended(const Cause& cause) const;
    /// The most urgent cause that is not an intended step, or null if there is none.
    [[nodiscard]] const Cause* firstToFix() const;
    /// Clear if A and B agree, or if B is healthy and was made from the image A by intended steps only. A fault if part
    /// of the difference is unexplained, or if they differ and B has a fault. The exit status does not depend on this.
    [[nodiscard]] Outcome outcome() const;
    /// The part of A that B shows, in A's view as stored; nothing unless a crop was found.
    [[nodiscard]] std::optional<Rect> croppedRegionOfA() const;
    /// The part of B that A shows; nothing unless A is the crop.
    [[nodiscard]] std::optional<Rect> croppedRegionOfB() const;
    /// The index in B of the largest remaining error, if there is any.
    [[nodiscard]] std::optional<Shape> worstIndex() const;
};

/// The comparison of one pair of entries from two containers.
struct EntryComparison {
    std::string name;
    std::optional<Comparison> comparison;
    std::string problem; ///< Why there is no comparison: one side lacks the entry, or cannot load it.
    std::string nameInB = name;

    [[nodiscard]] CompareVerdict verdict() const {
        return comparison ? comparison->verdict : CompareVerdict::Different;
    }
};

enum class Effort : std::uint8_t {
    Full,
    Quick, ///< Leaves out the causes that move or resample pixels, apart from flips and quarter turns.
    Least, ///< Only measures the difference, in another order of the axes if the shapes differ.
};

[[nodiscard]] Comparison compare(std::shared_ptr<const Inspection> a, std::shared_ptr<const Inspection> b,
                                 Tolerance tolerance = {}, const Control& control = {}, Effort effort = Effort::Full);

} // namespace ti
