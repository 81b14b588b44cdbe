#include "core/report/inspection_text.hpp"

#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/report/check_text.hpp"
#include "core/report/detection_words.hpp"
#include "core/report/kind_words.hpp"
#include "core/stats/histogram.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string confidenceText(double confidence) {
    return fmt::format("{:.2f}", std::min(confidence, 0.99));
}

std::string whyUnusual(const Moments& values) {
    if (std::abs(values.mean) >= kStandardizedMean)
        return values.mean < 0 ? "dark" : "bright";
    return values.deviation() > kHighestStandardizedStd ? "high in contrast" : "low in contrast for this rule";
}

std::string recipeText(const Inspection& inspection) {
    const auto& fit = inspection.recipe();
    if (!fit)
        return "none of the known recipes fits the values";
    const Recipe& recipe = fit->recipe();
    std::string text = recipeTitle(recipe);
    if (!isSettled(*fit))
        text += fmt::format(", likely (confidence {})", confidenceText(fit->confidence));
    else if (!recipe.isCustom())
        text += ", exactly";
    if (!fit->hypothesis.isHealthy())
        text += " (with the fault undone)";
    if (!recipe.isPixels())
        text += ": " + constantsText(*fit, inspection.view.channels());
    if (!fit->exact)
        text += ". The values do not all map back to whole 8-bit pixels";
    if (const Recipe* rival = findRecipe(fit->rival))
        text += ". It would also fit " + recipePhrase(*rival);
    const bool unharmed =
        std::ranges::all_of(inspection.findings, [](const Finding& one) { return one.kind().harm == Harm::None; });
    if (inspection.meaning.values.range == Range::Unusual && recipe.standardizes() && unharmed &&
        inspection.outcome() != Outcome::Suspect)
        text += ". The range is 'unusual' only because the image is " + whyUnusual(inspection.statistics.all);
    return text;
}

std::string perChannelText(std::span<const double> values, std::optional<Index> most) {
    const Index shown = std::clamp<Index>(most.value_or(std::ssize(values)), 0, std::ssize(values));
    std::vector<std::string> parts;
    for (const double value : values.first(shown))
        parts.push_back(numberText(value, 4));
    if (shown < std::ssize(values))
        parts.push_back(fmt::format("... {} more", std::ssize(values) - shown));
    return "[" + joined(parts) + "]";
}

std::string labelsText(const LabelMap& labels, const ClassNames* names) {
    constexpr std::size_t kMostListed = 40;
    std::vector<std::string> parts;
    for (const auto& [id, count] : std::span(labels.counts).first(std::min(labels.counts.size(), kMostListed)))
        parts.push_back(fmt::format("{}: {}", classTitle(id, names), count));
    return joined(parts) +
           (labels.counts.size() > kMostListed ? fmt::format(" and {} more", labels.counts.size() - kMostListed) : "");
}

std::string histogramText(const Inspection& inspection, const Control& control) {
    constexpr Index kRows = 12;
    constexpr Index kLongestBar = 40;
    std::vector<Histogram> all{
        Histogram::over(inspection.statistics.all, isFloat(inspection.tensor.dtype()) ? 0 : 1, kRows)};
    countInto(all, inspection.view, control);
    const Histogram& histogram = all[0];
    const Index tallest = std::max<Index>(std::ranges::max(histogram.counts), 1);
    std::string text = "histogram:\n";
    for (Index bin = 0; bin < std::ssize(histogram.counts); ++bin)
        text += fmt::format("  {:>12} |{:<{}} {}\n", numberText(histogram.centre(bin), 4),
                            std::string(ceilDiv(histogram.counts[bin] * kLongestBar, tallest), '#'), kLongestBar,
                            histogram.counts[bin]);
    return text;
}

void addKindRemarks(std::vector<Remark>& remarks, const Inspection& inspection) {
    constexpr std::size_t kMostRowsListed = 8;
    const KindReading& kind = inspection.meaning.kind;
    const ValueDomain& values = inspection.meaning.values;
    const std::vector<std::string> axes = axisNamesOf(inspection);
    remarks.push_back({"kind", fmt::format("{} ({}){}", nameOf(kind.value), nameOf(kind.basis),
                                           axes.empty() ? "" : ", with the axes " + joined(axes))});
    if (inspection.keys.size() > 1)
        remarks.push_back(
            {"batch", fmt::format("the {} images from {} to {}; the statistics above are those of the largest",
                                  inspection.keys.size(), inspection.keys.front(), inspection.keys.back())});
    if (const std::string related = relatedText(*inspection.annotations); !related.empty())
        remarks.push_back({"related", related});
    if (values.labels)
        remarks.push_back({kind.value == Kind::ClassIds ? "count per id" : "pixels per id",
                           labelsText(*values.labels, inspection.annotations->classNames.get())});
    if (const std::optional<SummaryTable> table = values.top.empty() ? std::nullopt : summaryTableOf(inspection))
        for (std::size_t row = 0; row < std::min(table->rows.size(), kMostRowsListed); ++row)
            remarks.push_back({"best of row " + table->rowNames[row], joined(table->rows[row])});
    if (const DetectionsPtr& detections = inspection.meaning.detections) {
        remarks.push_back({"head", std::string(detections->head)});
        const std::span<const Detection> first = detections->of(0);
        for (const Detection& detection : first.first(std::min(first.size(), kMostRowsListed)))
            remarks.push_back({detections->items.size() > 1 ? "detection in item 0" : "detection",
                               detectionText(*detections, detection, inspection.annotations->classNames.get())});
    }
}

std::string findingText(const Finding& finding, const Inspection& inspection) {
    std::string_view label = finding.isMismatch() ? "mismatch" : nameOf(finding.severity());
    if (finding.ignored)
        label = "ignored";
    if (finding.id == FindingId::RuleMismatch)
        return fmt::format("{}: {}\n", label, mismatchText(finding));
    const VerdictWords words = verdictOf(finding, inspection);
    return fmt::format("{}: {}. {} [{}]\n", label, words.title, words.detail, nameOf(finding.id));
}

std::vector<Remark> remarksWith(const Inspection& inspection, const std::string& recipe) {
    std::vector<Remark> remarks;
    remarks.push_back({"outcome", std::string(nameOf(inspection.outcome()))});
    for (const CheckRecord& one : inspection.coverage.unchecked())
        remarks.push_back({"not checked", fmt::format("{} ({})", descriptionOf(one.check), one.reason)});
    for (const std::string& note : inspection.tensor.notes)
        remarks.push_back({"note", note});
    if (inspection.meaning.axes.basis == Basis::Chosen)
        remarks.push_back({"reading", inspection.meaning.axes.shownAs() + " was chosen, not inferred"});
    if (inspection.tensor.device)
        remarks.push_back({"device", *inspection.tensor.device});
    addKindRemarks(remarks, inspection);
    const auto& fit = inspection.recipe();
    remarks.push_back({"recipe", recipe});
    remarks.push_back({"ImageNet match confidence", confidenceText(fit ? fit->imageNetConfidence : 0)});
    if (inspection.meaning.hasColours)
        remarks.push_back({"channel order", orderText(inspection.meaning.order)});
    const Inspection& block = inspection.asStored();
    remarks.push_back({"why the source is " + block.source.value, block.source.reason});
    remarks.push_back({fmt::format("why the target is {}", nameOf(block.target.value)), block.target.reason});
    return remarks;
}

} // namespace

std::string verdictText(const Inspection& inspection) {
    const VerdictWords words = verdictOf(inspection);
    if (const std::string unchecked = uncheckedText(inspection);
        inspection.outcome() == Outcome::Clear && !unchecked.empty())
        return fmt::format("{}. {}.", words.title, unchecked);
    const bool isMismatch = inspection.leading() != nullptr && inspection.leading()->isMismatch();
    return words.title + (isMismatch && !words.detail.empty() ? ". " + words.detail : ".");
}

std::string blockText(const Inspection& inspected, std::optional<Index> mostChannels) {
    const Inspection& inspection = inspected.asStored();
    std::vector<double> means;
    std::vector<double> deviations;
    for (const Moments& channel : inspection.channelMoments()) {
        means.push_back(channel.count > 0 ? channel.mean : kNaN);
        deviations.push_back(channel.deviation());
    }
    const Tensor& tensor = inspection.tensor;
    const Moments& all = inspection.statistics.all;
    return fmt::format("[inspector]\n"
                       "  backend:   {}\n"
                       "  rank:      {}\n"
                       "  layout:    {}\n"
                       "  dtype:     {}\n"
                       "  shape:     {}\n"
                       "  range:     {}\n"
                       "  min/max:   {} / {}\n"
                       "  per-channel mean: {}\n"
                       "  per-channel std:  {}\n"
                       "  likely source:    {}\n"
                       "  likely target:    {}\n",
                       nameOf(tensor.backend), tensor.rank(), inspection.meaning.axes.layoutName(),
                       nameOf(tensor.ownDType()), shapeText(tensor.shape), nameOf(inspection.meaning.values.range),
                       numberText(all.count > 0 ? all.min : kNaN), numberText(all.count > 0 ? all.max : kNaN),
                       perChannelText(means, mostChannels), perChannelText(deviations, mostChannels),
                       inspection.source.value, nameOf(inspection.target.value));
}

std::vector<Remark> remarksOf(const Inspection& inspection) {
    return remarksWith(inspection, recipeText(inspection));
}

std::string actionText(const std::string& text, const std::string& code) {
    return fmt::format("next: {}\n    {}\n", text, joined(split(code, "\n"), "\n    "));
}

std::string reportText(const Inspection& inspection, Dialect dialect, const Control& control,
                       const std::string& moreLines) {
    std::string text = blockText(inspection) + "\n";
    for (const Finding& finding : inspection.findings)
        if (finding.isMismatch())
            text += findingText(finding, inspection);
    for (const Finding& finding : inspection.findings)
        if (!finding.isMismatch() && finding.kind().notice != Notice::Background) // The remarks cover these.
            text += findingText(finding, inspection);
    // The id is what --expect and contracts take.
    const std::string recipeId = inspection.recipe() ? " [" + inspection.recipe()->recipe().name + "]" : "";
    for (const auto& [label, remark] : remarksWith(inspection, recipeText(inspection) + recipeId))
        text += fmt::format("{}: {}\n", label, remark);
    if (const Inspection& block = inspection.asStored();
        block.meaning.values.range == Range::Unusual && block.statistics.all.count > 0)
        text += histogramText(block, control);
    return text + (moreLines.empty() ? "" : "\n") + moreLines + "\n" +
           actionText(inspection.action.text, inspection.action.pipeline.code(dialect));
}

} // namespace ti
