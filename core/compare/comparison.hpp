#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/compare/metrics/metrics.hpp"
#include "core/compare/metrics/residual.hpp"
#include "core/compare/rewrites/rewrite.hpp"
#include "core/diagnose/inspection.hpp"
#include "core/ops/images/resample.hpp"

namespace ti {

/// From the best to the worst.
enum class Verdict : std::uint8_t { Identical, Close, Explained, Different };

[[nodiscard]] std::string_view nameOf(Verdict verdict);

/// A cause in words.
struct Account {
    std::string phrase; ///< Completes "B is A ...".
    std::string title;  ///< As a step of a chain: "Centre crop, 224 by 224". Empty for the title of its kind.
    std::string message;
    Action fix;
    std::optional<Filter> filter;
    /// Its share of the code that undoes all causes, if that is not the code of `fix`.
    std::optional<Pipeline> undo;
};

struct Cause : Account {
    CauseId id;
    /// What is left in one item with this cause and those before it applied; nothing while the sizes differ.
    std::optional<Errors> left;
};

/// A source image's way to the tensor, as code.
struct PipelineCode {
    std::string pillow; ///< With torchvision's names where it has them.
    std::string openCv;
};

/// Code for B that undoes every cause that can be undone.
struct WholeFix {
    Pipeline pipeline;  ///< With comments on what it leaves.
    bool exact = false; ///< Whether it was run on B, and gave A within the tolerance.
};

/// How B, the suspect, differs from A, the reference.
struct Comparison {
    std::shared_ptr<const Inspection> a;
    std::shared_ptr<const Inspection> b;
    Tolerance tolerance;
    Verdict verdict = Verdict::Different;
    bool related = true;
    std::string remark; ///< A sentence on what gives equal values another meaning, such as a palette; else empty.
    Chain chain;
    /// A cause of the whole tensor. The rest of the chain starts from `rewrittenA`.
    std::optional<Rewrite> rewrite;
    std::shared_ptr<const Inspection> rewrittenA;
    std::vector<Cause> causes;
    Residual residual = Residual::None;
    Index item = 0;                ///< B's item on which the chain was found.
    std::optional<Metrics> before; ///< Nothing where the shapes differ.
    std::optional<Metrics> after;  ///< Nothing where no chain brings them to one size.
    Action action;
    std::optional<WholeFix> fix;
    std::optional<PipelineCode> pipeline;

    [[nodiscard]] bool isRewrittenBy(CauseId cause) const { return rewrite && rewrite->cause == cause; }
    /// The side that the chain, or a part of it, is applied to.
    [[nodiscard]] const Inspection& reference(const Chain& part) const {
        return rewrite && !part.drops(rewrite->cause) ? *rewrittenA : *a;
    }
    [[nodiscard]] bool differs() const { return verdict >= Verdict::Explained; }
    /// Whether A is an image file and B a tensor, which is then meant to be resized and scaled.
    [[nodiscard]] bool isFromSource() const { return a->tensor.imageFile && !b->tensor.imageFile; }
    /// Whether the cause is a step that any pipeline from a source image has.
    [[nodiscard]] bool isIntended(const Cause& cause) const;
    /// The cause to mend first; null if there is none that is not intended.
    [[nodiscard]] const Cause* firstToMend() const;
    /// Clear if the two agree, or if B is a sound tensor that only intended steps have made from its source image.
    /// A fault if something is unexplained, or if they differ and B is wrong in itself. It decides no exit status.
    [[nodiscard]] ReportOutcome outcome() const;
    /// The part of A that B shows, in A's view as stored; nothing unless a crop was found.
    [[nodiscard]] std::optional<Rect> croppedRegionOfA() const;
    /// The index in B of the largest error that is left, if any is.
    [[nodiscard]] std::optional<Shape> worstIndex() const;
};

/// One of the entries that two containers are compared by.
struct EntryComparison {
    std::string name;
    std::optional<Comparison> comparison;
    std::string problem; ///< Why there is no comparison: one side lacks the entry, or cannot load it.
    std::string nameInB = name;

    [[nodiscard]] Verdict verdict() const { return comparison ? comparison->verdict : Verdict::Different; }
};

[[nodiscard]] Comparison compare(std::shared_ptr<const Inspection> a, std::shared_ptr<const Inspection> b,
                                 Tolerance tolerance = {}, const Control& control = {});

} // namespace ti
