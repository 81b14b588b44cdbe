#include "core/base/number_text.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/recipes/family.hpp"
#include "core/trace/step_checks/channel_order.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

std::optional<Finding> findOtherOrder(const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    const ChannelOrder own = step.provenance.order;
    if (!step.writer || own == ChannelOrder::Unknown || own == step.writer->order)
        return std::nullopt;
    const std::string_view wanted = titleOf(step.writer->order);
    Evidence evidence{
        "{writer} takes {takes}, and the image is {order}, so red and blue are exchanged.",
        {Fact::word("writer", step.name), Fact::word("takes", wanted), Fact::word("order", titleOf(own))}};
    addOrderHistory(evidence, trace, number);
    const bool swapsHere = !step.provenance.swaps.empty() && step.provenance.swaps.back() == number;
    return Finding{
        .id = FindingId::WrittenOrder,
        .basis = FindingBasis::Fact,
        .title = fmt::format("{} is written as {}", own == ChannelOrder::Bgr ? "a BGR image" : "an RGB image", wanted),
        .evidence = evidence,
        .fix = {swapsHere ? "Remove this line's swap of the channels."
                          : fmt::format("Convert the image to {} first.", wanted)}};
}

/// Some thousands of the first item's values.
std::vector<double> someValuesOf(const ImageView& view) {
    constexpr Index kPixels = 4096;
    const ImageView item = view.item(0);
    std::vector<double> values;
    for (Index number = 0; number < kPixels; ++number) {
        const Index pixel = scatter(number, item.pixels());
        values.push_back(
            item.at(number % std::min<Index>(item.channels(), 3), pixel / item.width(), pixel % item.width()));
    }
    return values;
}

/// Whether the values are known to be scaled otherwise, or so many are cut off that it is no overshoot.
bool leavesUnitRange(const Step& step, const std::vector<double>& values) {
    constexpr double kOvershootShare = 0.1;
    const auto isCutOff = [](double value) { return value < -kOvershootShare || value > 1 + kOvershootShare; };
    const std::optional<Scaling>& scaling = step.provenance.scaling;
    if (scaling && !recipeWith(*scaling).isCustom())
        return familyOf(*scaling) != Family::Unit;
    return static_cast<double>(std::ranges::count_if(values, isCutOff)) >
           kOvershootShare * static_cast<double>(values.size());
}

std::optional<Finding> findOtherRange(const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    if (!step.writer || !step.writer->white || !isFloat(step.dtype) || !step.showsImage())
        return std::nullopt;
    const Moments& all = step.inspection->statistics.all;
    const std::vector<double> values = someValuesOf(step.inspection->view);
    const bool takesLevels = step.writer->white == kWhite;
    // Small whole numbers are class ids, which are saved as they are.
    const bool isWrong = takesLevels ? all.max - all.min < kFewestLevels && all.max < kFewestLevels && !areWhole(values)
                                     : leavesUnitRange(step, values);
    if (!isWrong)
        return std::nullopt;
    std::string fix =
        takesLevels ? "Multiply the values by 255 first." : "Divide the values by 255 first, or convert them to uint8.";
    if (all.min < -0.1)
        fix = fmt::format("Undo the normalization first, so that the values run from 0 to {}.", takesLevels ? 255 : 1);
    return Finding{.id = FindingId::WrittenRange,
                   .basis = FindingBasis::Fact,
                   .title = takesLevels ? "the image is written nearly black" : "the image is clipped as it is written",
                   .evidence = {"{writer} takes floats from 0 to {white}, and these run from {min} to {max}.",
                                {Fact::word("writer", step.name), Fact::number("white", *step.writer->white),
                                 Fact::number("min", all.min, 3), Fact::number("max", all.max, 3)}},
                   .fix = {fix}};
}

} // namespace

const StepChecks stepChecks::kWrittenOrder{.history = findOtherOrder};
const StepChecks stepChecks::kWrittenRange{.history = findOtherRange};

} // namespace ti
