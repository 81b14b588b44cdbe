#pragma once

#include "core/compare/chain_search.hpp"
#include "core/diagnose/inspection.hpp"

namespace ti {

/// From the best to the worst.
enum class Verdict : std::uint8_t { Identical, Close, Explained, Different };

[[nodiscard]] std::string_view nameOf(Verdict verdict);

struct Cause {
    CauseKind kind = CauseKind::Layout;
    std::string phrase; ///< Completes "B is A ...".
    std::string message;
    std::optional<Filter> filter;
    /// What is left in one item with this cause and those before it applied; nothing while the sizes differ.
    std::optional<Errors> left;
};

/// A source picture's way to the tensor, as code.
struct PipelineCode {
    std::string pillow; ///< With torchvision's names where it has them.
    std::string openCv;
};

/// How B, the suspect, differs from A, the reference.
struct Comparison {
    std::shared_ptr<const Inspection> a;
    std::shared_ptr<const Inspection> b;
    Verdict verdict = Verdict::Different;
    std::string summary;
    bool related = true;
    Chain chain;
    std::vector<Cause> causes;
    Residual residual = Residual::None;
    Index item = 0;                ///< B's item on which the chain was found.
    std::optional<Metrics> before; ///< Nothing where the shapes differ.
    std::optional<Metrics> after;  ///< Nothing where no chain brings them to one size.
    Action action;
    std::optional<PipelineCode> pipeline;

    [[nodiscard]] bool differs() const { return verdict >= Verdict::Explained; }
};

[[nodiscard]] Comparison compare(std::shared_ptr<const Inspection> a, std::shared_ptr<const Inspection> b,
                                 Tolerance tolerance = {}, const Control& control = {});

} // namespace ti
