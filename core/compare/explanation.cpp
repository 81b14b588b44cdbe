#include "core/compare/explanation.hpp"

#include "core/base/number_text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/recovered/pipeline_code.hpp"
#include "core/compare/whole_fix.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::vector<Cause> causesOf(const Comparison& comparison) {

    const ImageView& b = comparison.b->view;
    std::vector<Cause> causes;
    CauseSet applied;
    for (const CauseId id : comparison.chain.causes) {
        Cause& cause = causes.emplace_back(Cause{kindOf(id).methods->describe(comparison), id});
        applied.insert(id);
        const Chain part = comparison.chain.only(applied);
        const ImageView& a = comparison.reference(part).view;
        const Index itemOfA = std::min(part.partnerOf(comparison.item), a.items() - 1);
        if (const auto pair = align(part, a.item(itemOfA), b.item(comparison.item)))
            cause.left = measure(*pair, comparison.tolerance).all;
    }
    return causes;
}

Action actionOf(const Comparison& comparison) {
    if (!comparison.differs())
        return Action::advice("The inputs agree, so look for the bug after preprocessing.",
                              "Compare the models' outputs, weights and modes next.");
    if (comparison.isFromSource() && comparison.b->hasFault() && comparison.b->outcome() == Outcome::Fault)
        return comparison.b->action;
    if (const Cause* first = comparison.firstToFix())
        return runsOn(first->fix.pipeline, comparison.b->tensor)
                   ? first->fix
                   : Action::advice(first->fix.text, "This has to change where B is made.");
    if (comparison.verdict == CompareVerdict::Explained)
        return Action::advice("Match each step of the recovered pipeline against the model card.",
                              "The size, filter, crop and recipe must be those of training.");
    if (!comparison.related)
        return Action::advice("Check that both pipelines read the same image.",
                              "Compare them again right after decoding.");
    const std::optional<Shape> worst = comparison.worstIndex();
    return Action::advice(fmt::format("Find the step in B's pipeline that changes the values{}.",
                                      worst ? " at " + indexText(*worst) : ""),
                          "Save both tensors after each step, and compare the pairs.");
}

} // namespace

void explain(Comparison& comparison) {
    comparison.causes = causesOf(comparison);
    comparison.action = actionOf(comparison);
    comparison.fix = wholeFixOf(comparison);
    comparison.pipeline = pipelineCodeOf(comparison);
}

} // namespace ti
