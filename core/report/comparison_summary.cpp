#include "core/report/comparison_summary.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/compare/chain/geometry.hpp"
#include "core/report/detection_words.hpp"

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
    // Float32 rounding leaves an error of this share of the range, which is reported as 0.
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

std::string pronounFor(std::size_t causes) {
    if (causes == 1)
        return "that";
    return causes == 2 ? "both" : fmt::format("all {}", causes);
}

std::string closenessText(const Comparison& comparison) {
    const bool sameDType = comparison.a->tensor.dtype() == comparison.b->tensor.dtype();
    return fmt::format("the largest difference is {}, within {} + {} * |A|{}.",
                       numberText(comparison.after ? comparison.after->all.largest() : 0, 3),
                       numberText(comparison.tolerance.absolute), numberText(comparison.tolerance.relative),
                       sameDType ? "" : ", though their dtypes differ");
}

std::string unrelatedText(const Comparison& comparison) {
    const Inspection& a = comparison.reference(comparison.chain);
    const Inspection& b = *comparison.b;
    if (!comparison.related && a.view.channels() > 1 && a.view.channels() < b.view.channels())
        return fmt::format("B has {} channels and A only {}. Swap them to compare the channels that they share.",
                           b.view.channels(), a.view.channels());
    return fmt::format("No known cause turns A into B{}; they may show different images.",
                       a.tensor.shape == b.tensor.shape
                           ? ""
                           : fmt::format(" ({} against {})", shapeText(a.tensor.shape), shapeText(b.tensor.shape)));
}

/// A further sentence, if A and B have different numbers of items.
std::string itemCountsText(const Comparison& comparison) {
    const Index ofA = comparison.reference(comparison.chain).view.items();
    const Index ofB = comparison.b->view.items();
    return ofA == ofB ? "" : fmt::format(" A has {} and B has {}.", counted(ofA, "item"), ofB);
}

/// Whether a resize was only guessed from the look of the difference, with no geometry to apply.
bool onlyLooksResampled(const Comparison& comparison) {
    return comparison.chain.causes == CauseSet{CauseId::Resize} && comparison.chain.find<Geometry>() == nullptr;
}

/// "after undoing both, the largest difference is 0."
std::string remainderText(const Comparison& comparison, const Metrics& after) {
    return fmt::format("{} {}, {}.{}", comparison.fix ? "after undoing" : "allowing for",
                       pronounFor(comparison.causes.size()), leftOnceUndone(comparison, after),
                       itemCountsText(comparison));
}

std::string causesTitle(const Comparison& comparison) {
    if (comparison.isFromSource() && comparison.b->outcome() == Outcome::Fault)
        return "In B: " + verdictOf(*comparison.b).title;
    const Cause* first = comparison.firstToFix();
    if (first == nullptr || comparison.verdict == CompareVerdict::Different)
        return "Part of the difference is unexplained";
    const Index others =
        std::ranges::count_if(comparison.causes, [&](const Cause& one) { return !comparison.isIntended(one); }) - 1;
    return titleOf(*first) + (others > 0 ? ", and " + counted(others, "more cause") : "");
}

std::string differenceText(const Comparison& comparison) {
    const auto& after = comparison.after;
    if (comparison.verdict == CompareVerdict::Identical)
        return "A and B are identical.";
    if (comparison.verdict == CompareVerdict::Close)
        return "A and B are close: " + closenessText(comparison);
    if (comparison.matches && comparison.causes.empty())
        return matchesText(*comparison.matches);
    if (!comparison.related || !after)
        return unrelatedText(comparison);
    std::vector<std::string> phrases;
    for (const Cause& cause : comparison.causes)
        phrases.push_back(cause.phrase);
    const bool moreItems = comparison.b->view.items() > comparison.reference(comparison.chain).view.items();
    const std::string subject = moreItems ? fmt::format("B's item {}", comparison.item) : "B";
    if (phrases.empty() && comparison.residual == Residual::None)
        return "The items that both have are equal." + itemCountsText(comparison);
    if (phrases.empty())
        return fmt::format("{} differs from A by {}.{}", subject, leftText(comparison, *after),
                           itemCountsText(comparison));
    if (onlyLooksResampled(comparison))
        return fmt::format(
            "{} differs from A as two resize filters do (RMS {}); a blur or a sharpening looks the same.", subject,
            numberText(after->all.rms(), 2));
    return fmt::format("{} is A {}; {}", subject, listed(phrases), remainderText(comparison, *after));
}

VerdictWords wordsOnDifference(const Comparison& comparison) {
    if (comparison.verdict == CompareVerdict::Identical)
        return {"Identical", "A and B are the same in every value"};
    if (comparison.verdict == CompareVerdict::Close)
        return {"Close", "A and B agree within the tolerance", capitalized(closenessText(comparison))};
    if (comparison.matches && comparison.matches->haveOtherUnits)
        return {"Different", "The boxes of A and B are in different units", matchesText(*comparison.matches)};
    if (const std::optional<DetectionMatches>& matches = comparison.matches; matches && comparison.causes.empty())
        return {"Different",
                matches->areAllShared() ? "The same objects, with other numbers" : "A and B detect different objects",
                matchesText(*matches)};
    if (!comparison.related || !comparison.after)
        return {"Different", "A and B do not match", unrelatedText(comparison)};
    if (comparison.causes.empty())
        return {"Different",
                comparison.residual == Residual::None ? "A and B hold different items" : "No known cause explains it",
                differenceText(comparison)};
    const std::string detail = onlyLooksResampled(comparison)
                                   ? differenceText(comparison)
                                   : capitalized(remainderText(comparison, *comparison.after));
    if (comparison.outcome() == Outcome::Clear)
        return {"Pipeline recovered", "B is this image after " + counted(std::ssize(comparison.causes), "usual step"),
                detail + " Not checked: whether your model expects these steps."};
    if (comparison.verdict == CompareVerdict::Different)
        return {"Different", causesTitle(comparison), detail};
    return {"Explained by " + counted(std::ssize(comparison.causes), "cause"), causesTitle(comparison), detail};
}

std::string afterRemark(const Comparison& comparison, const std::string& text) {
    return comparison.remark.empty() ? text : comparison.remark + " " + text;
}

} // namespace

std::string titleOf(const Cause& cause) {
    return cause.title.empty() ? std::string(kindOf(cause.id).title) : cause.title;
}

std::string summaryText(const Comparison& comparison) {
    return afterRemark(comparison, differenceText(comparison));
}

VerdictWords verdictOf(const Comparison& comparison) {
    VerdictWords words = wordsOnDifference(comparison);
    words.detail = afterRemark(comparison, words.detail);
    return words;
}

} // namespace ti
