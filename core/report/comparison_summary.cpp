#include "core/report/comparison_summary.hpp"

#include "core/base/text.hpp"
#include "core/compare/chain/geometry.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string_view describe(Residual residual) {
    constexpr std::array<std::string_view, 8> kWords{"nothing",
                                                     "at most one 8-bit level, as from rounding or faint noise",
                                                     "resampling noise along the edges",
                                                     "colour along the edges, as from subsampled chroma",
                                                     "noise, as strong in flat areas as at edges",
                                                     "8x8 blocks, as from JPEG compression",
                                                     "a local change",
                                                     "a change with no known pattern"};
    return kWords[static_cast<std::size_t>(residual)];
}

std::string whereText(const Comparison& comparison) {
    const std::optional<Shape> worst = comparison.worstIndex();
    return worst ? " at " + indexText(*worst) : "";
}

std::string leftText(const Comparison& comparison, const Metrics& after) {
    if (after.all.unmatched > 0)
        return fmt::format("{} with NaN or Inf on one side only, the first{}", counted(after.all.unmatched, "element"),
                           whereText(comparison));
    const bool some = !after.itemsOutside.empty() && std::ssize(after.itemsOutside) < comparison.b->view.items() &&
                      comparison.a->view.items() > 1;
    std::vector<Index> channels;
    for (Index c = 0; c < std::ssize(after.channels); ++c)
        if (after.channels[c].sums.outside > 0)
            channels.push_back(c);
    const bool someChannels = !channels.empty() && channels.size() < after.channels.size();
    return fmt::format("{}{}{}, of up to {}{}", describe(comparison.residual),
                       someChannels ? " in " + numbered("channel", channels) : "",
                       some ? " in " + numbered("item", after.itemsOutside) : "", numberText(after.all.largest(), 3),
                       whereText(comparison));
}

std::string leftOnceUndone(const Comparison& comparison, const Metrics& after) {
    // Float32 leaves this share of the range, which is no difference to speak of.
    constexpr double kFloat32Error = 2e-6;
    if (comparison.residual == Residual::Resampling)
        return fmt::format("only resampling noise is left (RMS {})", numberText(after.all.rms(), 2));
    if (comparison.residual == Residual::UnderALevel)
        return "no value is off by more than one 8-bit level";
    if (comparison.residual != Residual::None)
        return "there is still " + leftText(comparison, after);
    const double largest = after.all.largest() < after.peak * kFloat32Error ? 0 : after.all.largest();
    return "the largest difference is " + numberText(largest, 2);
}

std::string_view pronounFor(std::size_t causes) {
    if (causes == 1)
        return "that";
    return causes == 2 ? "both" : "these";
}

} // namespace

std::string summaryText(const Comparison& comparison) {
    const Tolerance tolerance = comparison.tolerance;
    const Inspection& a = comparison.reference(comparison.chain);
    const Inspection& b = *comparison.b;
    const auto& after = comparison.after;
    if (comparison.verdict == Verdict::Identical)
        return "A and B are identical.";
    if (comparison.verdict == Verdict::Close)
        return fmt::format("A and B are close: the largest difference is {}, within {} + {} * |A|{}.",
                           numberText(after ? after->all.largest() : 0, 3), numberText(tolerance.absolute),
                           numberText(tolerance.relative),
                           a.tensor.dtype() == b.tensor.dtype() ? "" : ", though their dtypes differ");
    if (!comparison.related && a.view.channels() > 1 && a.view.channels() < b.view.channels())
        return fmt::format("B has {} channels and A only {}. Swap them to compare the channels that they share.",
                           b.view.channels(), a.view.channels());
    if (!comparison.related || !after)
        return fmt::format(
            "A and B differ, and no known cause turns one into the other{}; they may show different pictures.",
            a.tensor.shape == b.tensor.shape
                ? ""
                : fmt::format(" ({} against {})", shapeText(a.tensor.shape), shapeText(b.tensor.shape)));
    std::vector<std::string> phrases;
    for (const Cause& cause : comparison.causes)
        phrases.push_back(cause.phrase);
    const std::string count =
        a.view.items() == b.view.items()
            ? ""
            : fmt::format(" A has {} and B has {}.", counted(a.view.items(), "item"), b.view.items());
    const std::string subject = b.view.items() > a.view.items() ? fmt::format("B's item {}", comparison.item) : "B";
    if (phrases.empty())
        return comparison.residual == Residual::None
                   ? "The items that both have are equal." + count
                   : fmt::format("{} differs from A by {}.{}", subject, leftText(comparison, *after), count);
    // With no geometry, resampling is known only by the look of the difference, and nothing was applied.
    if (comparison.chain.causes == CauseSet{CauseId::Resize} && comparison.chain.find<Geometry>() == nullptr)
        return fmt::format(
            "{} differs from A as two resize filters do (RMS {}); a blur or a sharpening looks the same.", subject,
            numberText(after->all.rms(), 2));
    return fmt::format("{} is A {}; {} {}, {}.{}", subject, listed(phrases),
                       comparison.fix ? "after undoing" : "allowing for", pronounFor(phrases.size()),
                       leftOnceUndone(comparison, *after), count);
}

} // namespace ti
