#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/colour/colour_swap.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

void detectConstantsOrder(TensorCase& whole) {
    const Inspection& inspection = whole.inspection;
    const std::optional<RecipeFit>& fit = inspection.recipe();
    const ChannelOrder pixels = inspection.meaning.order.value;
    if (!inspection.meaning.hasColours || !fit || pixels == ChannelOrder::Unknown)
        return;
    const ChannelOrder constants = fit->recipe().order;
    if (constants == ChannelOrder::Unknown || constants == pixels)
        return;
    const std::string likely = inspection.meaning.order.basis == Basis::Inferred ? "likely " : "";
    const Goal& goal = inspection.goal;
    const bool isAsStated = goal.order == pixels && goal.recipe && !goal.anyOfFamily && goal.recipe->order == constants;
    whole.report({.id = FindingId::ConstantsOrder,
                  .title = "constants and pixels are " + likely + "in different channel orders",
                  .evidence = {"the values follow {recipe}, meant for {constants}, but the pixels are " + likely +
                                   "{pixels}. Some models are trained that way.",
                               {Fact::recipe("recipe", fit->recipe()), Fact::word("constants", titleOf(constants)),
                                Fact::word("pixels", titleOf(pixels))}},
                  .fix = {fmt::format("Convert the image to {} before standardizing.", titleOf(constants)),
                          swappingPixels(inspection, *fit)},
                  .routine = isAsStated});
}

} // namespace

const Detectors detectors::kConstantsOrder{
    .tensor = TensorDetector{TensorScope::Reading, KindSet::all(), detectConstantsOrder}};

} // namespace ti
