#include "core/trace/step_checks/channel_order.hpp"

#include "core/ops/arrangements.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// The channel order that a step's model certainly expects; else unknown.
ChannelOrder orderWantedAt(const Trace& trace, const Step& step) {
    const TracedModel* model = trace.modelOf(step);
    const bool isSure = model != nullptr && model->expects && model->expects->order.confidence >= kSureOfModel;
    return isSure ? model->expects->order.value : ChannelOrder::Unknown;
}

/// The order that the constants in a step's values are made for; else unknown.
ChannelOrder orderOfConstants(const Step& step) {
    const bool hasRecipe = step.judged && step.provenance.scaling && step.judged->recipe();
    return hasRecipe ? step.judged->recipe()->recipe().order : ChannelOrder::Unknown;
}

bool isMismatched(const Step& step) {
    const ChannelOrder constants = orderOfConstants(step);
    return constants != ChannelOrder::Unknown && step.provenance.order != ChannelOrder::Unknown &&
           constants != step.provenance.order;
}

bool mirrorsBySlicing(const Step& step) {
    return !step.isAugmentation && step.has(CauseId::Orientation) && step.operations.contains("reverse");
}

/// Going back to BGR is right before cv2.imwrite, so a swap counts only if a model gets the wrong order.
std::optional<Finding> findSecondSwap(const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    const std::vector<Index>& swaps = step.provenance.swaps;
    if (swaps.empty() || swaps.back() != number)
        return std::nullopt;
    const bool saysToRgb = step.passesConstant("COLOR_BGR2RGB");
    const bool isSecond = step.provenance.order == ChannelOrder::Bgr && (swaps.size() > 1 || saysToRgb);
    const auto goesWrong = [&](Index end) {
        const Step& last = trace.steps[end];
        if (!isModelInput(last) || last.provenance.swaps != swaps || last.provenance.order != step.provenance.order)
            return false;
        if (const ChannelOrder wanted = orderWantedAt(trace, last); wanted != ChannelOrder::Unknown)
            return wanted != last.provenance.order;
        return isSecond && orderOfConstants(last) != ChannelOrder::Bgr;
    };
    const std::vector<Index> ends = trace.endsFrom(number);
    const auto end = std::ranges::find_if(ends, goesWrong);
    if (end == ends.end())
        return std::nullopt;
    const Step& before = trace.steps[step.before.value()];
    Evidence evidence{
        "they were {before} already, and are {after} from here on.",
        {Fact::word("before", titleOf(before.provenance.order)), Fact::word("after", titleOf(step.provenance.order))}};
    std::string title = "the channels are swapped once too often";
    if (const TracedModel* model = trace.modelOf(trace.steps[*end]);
        orderWantedAt(trace, trace.steps[*end]) != ChannelOrder::Unknown) {
        title = fmt::format("{} takes {}, and this converts the image to {}", model->name,
                            titleOf(before.provenance.order), titleOf(step.provenance.order));
        evidence.wording = "the channels were {before} already, as the model takes them.";
    }
    addOrderHistory(evidence, trace, *step.before);
    const bool onlySwaps = step.change->chain.causes == CauseSet{CauseId::ChannelOrder} && step.dtype == before.dtype;
    return Finding{.id = FindingId::SecondSwap,
                   .basis = FindingBasis::Fact,
                   .title = title,
                   .evidence = evidence,
                   .fix = {step.passesKeyword("swapRB") ? "Pass swapRB=False." : "Remove this swap of the channels."},
                   .place = onlySwaps ? FixPlace::Delete : FixPlace::None};
}

std::optional<Finding> findConstantsInOtherOrder(const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    if (!step.before || !isMismatched(step) || isMismatched(trace.steps[*step.before]))
        return std::nullopt;
    // Some models were trained with this very mistake.
    const auto isWanted = [&](Index end) {
        return orderWantedAt(trace, trace.steps[end]) == trace.steps[end].provenance.order &&
               trace.steps[end].provenance.order == step.provenance.order;
    };
    if (std::ranges::any_of(trace.endsFrom(number), isWanted))
        return std::nullopt;
    const std::string_view constants = titleOf(orderOfConstants(step));
    const std::string_view pixels = titleOf(step.provenance.order);
    Evidence evidence{"{recipe} are meant for {constants}, and the pixels are {pixels}.",
                      {Fact::recipe("recipe", step.judged->recipe().value().recipe()),
                       Fact::word("constants", constants), Fact::word("pixels", pixels)}};
    addOrderHistory(evidence, trace, number);
    return Finding{.id = FindingId::ConstantsOrder,
                   .basis = FindingBasis::Fact,
                   .title = fmt::format("{} constants are applied to {} pixels", constants, pixels),
                   .evidence = evidence,
                   .fix = {fmt::format("Convert the image to {} before standardizing.", constants),
                           {swappingChannels(trace.steps[*step.before].inspection->form())}},
                   .place = step.has(CauseId::ChannelOrder) ? FixPlace::None : FixPlace::Before};
}

} // namespace

const StepChecks stepChecks::kSecondSwap{.history = findSecondSwap};
const StepChecks stepChecks::kConstantsOrder{.history = findConstantsInOtherOrder};

void addOrderHistory(Evidence& evidence, const Trace& trace, Index number) {
    const Provenance& known = trace.steps[number].provenance;
    if (known.order == ChannelOrder::Unknown)
        return;
    const Step& reader = trace.steps[trace.pathTo(number).front()];
    Shape lines;
    for (const Index swap : known.swaps)
        lines.push_back(trace.steps[swap].place().line);
    evidence.add(" {reader} gives {read_as} at line {read_at}",
                 {Fact::word("reader", reader.name), Fact::word("read_as", titleOf(reader.order)),
                  Fact::word("read_at", std::to_string(reader.site.line))});
    if (lines.empty())
        evidence.add(known.order == ChannelOrder::Bgr ? ", and no line swaps that." : ".");
    else
        evidence.add(lines.size() == 1 ? ", and {swapped_at} swaps that." : ", and {swapped_at} swap that.",
                     {Fact::members("swapped_at", lines, "line")});
    const std::vector<Index> path = trace.pathTo(number);
    const auto mirroring = std::ranges::find_if(path, [&](Index at) { return mirrorsBySlicing(trace.steps[at]); });
    if (lines.empty() && known.order == ChannelOrder::Bgr && mirroring != path.end())
        evidence.add(" If line {mirrored_at} is meant to, it reverses the wrong axis and mirrors the image.",
                     {Fact::word("mirrored_at", std::to_string(trace.steps[*mirroring].site.line))});
}

} // namespace ti
