#include "core/base/number_text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/geometry.hpp"
#include "core/compare/chain/reorientation.hpp"
#include "core/compare/chain/repair_of_b.hpp"
#include "core/meaning/border.hpp"
#include "core/ops/axes/slice.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

CauseDescription describePadding(const Comparison& comparison) {
    const Action fix = Action::advice("Pad B as A is padded: the same value, on the same sides, at the same step.",
                                      "A fill of 0 before standardizing differs from 0 after it.");
    const auto borderOfA = findBorder(comparison.a->view.item(0));
    const std::string ofA = borderOfA ? "A is padded with " + numbersText(borderOfA->fill, 4) : "A is not padded";
    const auto* geometry = comparison.chain.find<Geometry>();
    if (geometry == nullptr || !geometry->isPadded())
        return {.phrase = "without its padding",
                .title = "Padding left out",
                .message = ofA + ", and B is not.",
                .fix = fix};
    const Rect& shared = geometry->shared;
    const std::string how = geometry->fill.empty() ? fmt::format("in '{}' mode", nameOf(geometry->padMode))
                                                   : "with " + numbersText(geometry->fill, 4);
    const Axes& axes = comparison.b->axes();
    Pipeline unpadding;
    if (!borderOfA && axes.hasImages())
        unpadding = {op::Slice{axes.row() - axes.rank(), shared.top, shared.bottom()},
                     op::Slice{axes.column() - axes.rank(), shared.left, shared.right()}};
    return {.phrase = borderOfA ? "padded differently" : "padded",
            .title = borderOfA ? "Padded differently"
                               : fmt::format("Padded to {} by {}", geometry->frame.width, geometry->frame.height),
            .message = fmt::format("B has the image as {} by {} at x {}, y {}, padded {}; {}.", shared.width,
                                   shared.height, shared.left, shared.top, how, ofA),
            .fix = fix,
            .undo = unpadding};
}

/// Tries the explanation that B has the same image in the same place, but padded with a different value.
std::optional<Trial> completeWithPadding(const Attempt& attempt) {
    const ImageView repaired = afterRepair(attempt.chain, attempt.b);
    const std::optional<Border> border = findBorder(repaired);
    if (!border)
        return std::nullopt;
    const Rect contentA = contentOf(oriented(attempt.a, orientationOf(attempt.chain)));
    // Black padding hides black rows of the image itself, which the other tensor's padding leaves visible.
    const Rect content = contentA == repaired.bounds() ? border->content : border->content.united(contentA);
    if (content == repaired.bounds())
        return std::nullopt;
    Chain refilled = attempt.chain;
    refilled.set(Geometry{.frame = repaired.bounds(),
                          .source = content,
                          .shared = content,
                          .exact = op::Resize::copying(content),
                          .fill = border->fill});
    refilled.causes.insert(CauseId::Padding);
    return attempt.verified(refilled, attempt.allowed);
}

} // namespace

const CauseMethods causes::kPadding{describePadding, completeWithPadding};

} // namespace ti
